// The builtins, and the methods of numbers and containers.
#include "bouton/rules/library/library.hpp"

namespace bouton::rules {

std::string_view core_exports() {
    return "divmod filter format map pow round _between _is_instance _is_mapping _is_row "
           "_matched_part _without ";
}

constexpr std::string_view core_text = R"python(
from collections import Counter as _Counter, deque as _deque
def divmod(a, b): return a // b, a % b
def pow(base, exp, mod=None):
    if mod is None: return base ** exp
    base, exp = base | 0, exp | 0  # integers only
    if mod | 0 == 0: raise ValueError("the modulus cannot be 0.")
    if exp < 0:
        a, b, x, y = base % mod, mod, 1, 0
        while b: a, b, x, y = b, a % b, y, x - a // b * y
        if abs(a) != 1: raise ValueError("the base has no inverse for this modulus.")
        base, exp = a * x, -exp
    result = 1 % mod
    while exp:
        if exp & 1: result = result * base % mod
        base, exp = base * base % mod, exp >> 1
    return result
def round(number, ndigits=None):
    if ndigits is None:
        whole = int(+number)
        rest = abs(number - whole)
        return whole + (rest > 0.5 or rest == 0.5 and whole % 2 == 1) * (1 if number > 0 else -1)
    if isinstance(number, float):
        if number - number != 0 or ndigits > 400: return number
        (top, bottom), unit = _ratio(abs(number)), 10 ** min(abs(ndigits), 400)
        size = _nearest(top * unit, bottom) / unit if ndigits >= 0 else float(_nearest(top, bottom * unit) * unit)
        return -size if str(number)[0] == "-" else size
    return +number if ndigits >= 0 else _nearest(number, 10 ** -ndigits) * 10 ** -ndigits
def _nearest(top, bottom):
    whole, rest = top // bottom, top % bottom
    return whole + (2 * rest > bottom or 2 * rest == bottom and whole % 2 == 1)
def map(function, items, *others):
    if others: return (function(*row) for row in zip(items, *others))
    return (function(item) for item in items)
def filter(function, items):
    if function is None: return (item for item in items if item)
    return (item for item in items if function(item))
def _calling(function): return lambda *fields: function(*fields)

def _is_row(subject, size, is_open):
    return isinstance(subject, (tuple, list, range, _deque)) and (len(subject) >= size if is_open else len(subject) == size)
def _between(subject, before, after): return list(subject)[before:len(subject) - after]
def _is_mapping(subject, keys): return isinstance(subject, dict) and all(key in subject for key in keys)
def _without(subject, keys): return {key: value for key, value in subject.items() if key not in keys}
def _is_instance(subject, kind): return isinstance(subject, kind)
def _matched_part(subject, kind, index):
    if isinstance(subject, tuple) and kind is not tuple: return subject[index]
    assert index == 0, "this type takes one pattern."
    return subject

def float__is_integer(self): return self % 1 == 0
def float__as_integer_ratio(self): return _ratio(self)
def int__as_integer_ratio(self): return +self, 1

def row____getitem__(self, at): return self[at]
def row____contains__(self, item): return item in self
def row____len__(self): return len(self)
str____getitem__ = dict____getitem__ = row____getitem__
str____contains__ = dict____contains__ = sets____contains__ = row____contains__
str____len__ = dict____len__ = sets____len__ = row____len__
def row__index(self, item, start=0, stop=1 << 62):
    if start < 0: start = max(0, start + len(self))
    for i in range(start, min(stop, len(self)) if stop >= 0 else stop + len(self)):
        if self[i] == item: return i
    raise ValueError("the item is not there.")
def class___make(self, items): return self(*items)
def named___asdict(self): return dict(zip(self._fields, self))
def named___replace(self, **changes):
    if any(name not in self._fields for name in changes): raise ValueError("there is no such field.")
    return type(self)(**{**self._asdict(), **changes})
def list__remove(self, item): del self[self.index(item)]
def list__reverse(self):
    for i in range(len(self) // 2): self[i], self[~i] = self[~i], self[i]
def deque__extendleft(self, items):
    for item in list(items): self.appendleft(item)
def deque__rotate(self, n=1):
    for _ in range(abs(n) % len(self) if self else 0):
        if n > 0: self.appendleft(self.pop())
        else: self.append(self.popleft())

def set__remove(self, item):
    if item not in self: raise KeyError(item)
    self.discard(frozenset(item) if isinstance(item, set) else item)
def set__update(self, *others):
    for other in others: self |= set(other)
def set__intersection_update(self, *others):
    for other in others: self &= set(other)
def set__difference_update(self, *others):
    for other in others: self -= set(other)
def set__symmetric_difference_update(self, other): self ^= set(other)
def sets__union(self, *others):
    result = self.copy()
    for other in others: result = result | frozenset(other)
    return result
def sets__intersection(self, *others):
    result = self.copy()
    for other in others: result = result & frozenset(other)
    return result
def sets__difference(self, *others):
    result = self.copy()
    for other in others: result = result - frozenset(other)
    return result
def sets__symmetric_difference(self, other): return self ^ frozenset(other)
def sets__issubset(self, other): return not self - frozenset(other)
def sets__issuperset(self, other): return all(item in self for item in other)
def sets__isdisjoint(self, other): return not any(item in self for item in other)

def dict__fromkeys(keys, value=None): return {key: value for key in keys}
def dict__setdefault(self, key, default=None):
    if key not in self: self[key] = default
    return self[key]
def dict__pop(self, key, *default):
    if key not in self: return default[0] if default else {}[key]
    value = self[key]
    del self[key]
    return value
def dict___operate(self, op, other, in_place):
    if in_place: result = self
    elif type(self) in (dict, _Counter) and type(other) not in (dict, _Counter):
        result = other.copy()
        result.clear()
        result.update(self)
    else: result = dict(self) if isinstance(self, _Counter) else self.copy()
    result.update(other)
    return result
def ordered__move_to_end(self, key, last=True):
    self[key] = self.pop(key)
    for other in () if last else list(self)[:-1]: self[other] = self.pop(other)
def ordered__popitem(self, last=True):
    if last or not self: return self._pop_last()
    key = next(iter(self))
    return key, self.pop(key)
def _tally(counter, items, sign):
    if items is None: return
    for key, n in list(items.items()) if isinstance(items, dict) else ((item, 1) for item in items):
        counter[key] += sign * n
def counter__update(self, _items=None, **named):
    _tally(self, _items, 1)
    if named: _tally(self, named, 1)
def counter__subtract(self, _items=None, **named):
    _tally(self, _items, -1)
    if named: _tally(self, named, -1)
def counter__total(self): return sum(self.values())
def counter__elements(self): return (key for key, n in self.items() for _ in range(n))
def counter__most_common(self, n=None):
    return sorted(self.items(), key=lambda entry: entry[1], reverse=True)[:n if n is None else max(n, 0)]
def counter___operate(self, op, other, in_place):
    if not in_place and type(self) != type(other): return dict___operate(self, op, other, False)
    result = self if in_place else self.copy()
    if op == "&":
        for key in list(result): result[key] = min(result[key], other[key])
    else:
        for key, n in list(other.items()):
            result[key] = result[key] + n if op == "+" else result[key] - n if op == "-" else max(result[key], n)
    for key in [key for key, n in result.items() if not n > 0]: del result[key]
    return result
def counter___compare(self, op, other):
    low, high = (self, other) if "<" in op else (other, self)
    return all(low[key] <= high[key] for key in [*low, *high]) and ("=" in op or low != high)
)python";

std::string_view core_source() { return core_text; }

}  // namespace bouton::rules
