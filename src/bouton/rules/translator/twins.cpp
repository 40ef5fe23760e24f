#include "bouton/rules/translator/translation.hpp"

namespace bouton::rules {

// The methods whose names start with one underscore are in methods.cpp.
constexpr std::string_view twins_text = R"python(
def sum__(items, start=0):
    assert not isinstance(start, str)
    for item in items: start = start + item
    return start
def any__(items):
    for item in items:
        if item: return True
    return False
def all__(items):
    for item in items:
        if not item: return False
    return True
def contains__(items, wanted):
    for item in items:
        if item == wanted: return True
    return False
def iter__(items): yield from items
def enumerate__(items, start=0):
    index = start + 0
    for item in items:
        yield index, item
        index += 1
def _while_unchanged(container, size, items):
    assert len(container) == size
    for item in items:
        yield item
        assert len(container) == size
def reversed__(items):
    assert isinstance(items, (str, tuple, list, range))
    return _backwards(items, len(items))
def _backwards(items, size):
    for i in range(size - 1, -1, -1):
        if i >= len(items): return
        yield items[i]
def _infinity(text):
    assert text == "inf" or text == "-inf"
    return 1e999 if text == "inf" else -1e999
def _extreme(items, key, greatest, defaults):
    found = False
    for item in items:
        rank = item if key is None else key(item)
        if not found or (rank > best_rank if greatest else rank < best_rank):
            best, best_rank, found = item, rank, True
    return best if found else defaults[0]
def max__(items, *default, key=None): return _extreme(items, key, True, default)
def min__(items, *default, key=None): return _extreme(items, key, False, default)
def next__(items, *default):
    for item in items: return item
    return default[0]
def sorted__(items, *, key=None, reverse=False):
    result = list(items)
    if key is None: result._sort(reverse)
    else: result._sort(reverse, [key(item) for item in result])
    return result
def _cached__(function, typed):
    assert not typed
    known = {}
    def remembering(*arguments):
        if arguments not in known: known[arguments] = function(*arguments)
        return known[arguments]
    return remembering
def int__(text, base=10):
    digits, total = text[1:] if text[0] == "-" else text, 0
    assert digits and 2 <= base <= 10
    for digit in digits:
        assert 0 <= ord(digit) - 48 < base
        total = total * base + (ord(digit) - 48)
    return -total if text[0] == "-" else total
def str__(n): return "-" + n._digits(10) if n < 0 else n._digits(10)
def bin__(n): return ("-0b" if n < 0 else "0b") + n._digits(2)

def row__count(self, item):
    found = 0
    for other in self: found += other == item
    return found
def list__sort(self, *, key=None, reverse=False):
    if key is None: return self._sort(reverse)
    items = list(self)
    self.clear()
    ranks = [key(item) for item in items]
    assert not self
    self.extend(items)
    self._sort(reverse, ranks)
def list__copy(self):
    assert isinstance(self, list)
    return list(self)
def list__pop(self, at=-1):
    item = self[at]
    del self[at]
    return item
def list__insert(self, at, item): self[at:at] = [item]
def deque__popleft(self): return self.pop(0)
def deque__appendleft(self, item): self._insert(0, item)
def set__add(self, item):
    at = self._search(item)
    if at < 0: self._insert(~at, item)
def set__discard(self, item):
    at = self._search(item)
    if at >= 0: self._erase(at)
def set__pop(self):
    assert self
    return self._erase(0)
def sets__copy(self): return set(self) if isinstance(self, set) else self
def str__join(self, items):
    codes, started = [], False
    for item in items:
        if started: codes.extend(self._codes())
        codes.extend(item._codes())
        started = True
    return codes._text()
def str__count(self, part):
    found, at = 0, self.find(part)
    while at >= 0: found, at = found + 1, self.find(part, at + max(len(part), 1))
    return found

def dict___get(self, key):
    keys, values, index, places = self._parts()
    at = index._search(key)
    return values[places[at]] if at >= 0 else self._missing(key)
def dict___set(self, key, value):
    keys, values, index, places = self._parts()
    at = index._search(key)
    if at >= 0:
        values[places[at]] = value
    else:
        index._insert(~at, key)
        places._insert(~at, len(keys))
        keys.append(key)
        values.append(value)
def dict__get(self, key, default=None): return self[key] if key in self else default
def dict__items(self): return _entries(self, len(self))
def _entries(self, size):
    keys, values, index, places = self._parts()
    assert len(keys) == size
    for i in range(size):
        yield keys[i], values[i]
        assert len(keys) == size
def dict__keys(self): return (key for key, value in self.items())
def dict__values(self): return (value for key, value in self.items())
def dict__update(self, other):
    for key, value in other.items() if isinstance(other, dict) else other: self[key] = value
)python";

std::string_view twins_source() { return twins_text; }

}  // namespace bouton::rules
