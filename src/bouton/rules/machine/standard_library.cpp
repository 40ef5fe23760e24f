#include "bouton/rules/machine/standard_library.hpp"

#include <array>

namespace bouton::rules {

std::span<const LibraryExports> library_exports() {
    static constexpr std::array<LibraryExports, 9> exports{{
        {"", "divmod filter format map pow round WIN LOSS DRAW "},
        {"bisect", "bisect bisect_left bisect_right insort "},
        {"functools", "reduce "},
        {"heapq", "heapify heappop heappush "},
        {"itertools",
         "accumulate chain chain_from_iterable combinations combinations_with_replacement count "
         "groupby islice "
         "pairwise permutations product repeat zip_longest "},
        {"math", "comb factorial gcd isqrt lcm prod "},
        {"operator", "add and_ mul or_ sub xor "},
        {"sys", "maxsize stderr "},
        {"collections", ""},
    }};
    return exports;
}

namespace {

constexpr std::string_view python_text = R"python(
def divmod(a, b): return a // b, a % b
def pow(base, exp, mod=None):
    if mod is None: return base ** exp
    if exp < 0:
        a, b, x, y = base % mod, mod, 1, 0
        while b: a, b, x, y = b, a % b, y, x - a // b * y
        assert abs(a) == 1, "the base has no inverse for this modulus."
        base, exp = a * x, -exp
    result = 1 % mod
    while exp:
        if exp & 1: result = result * base % mod
        base, exp = base * base % mod, exp >> 1
    return result
def round(number, ndigits=None):
    if ndigits is None or ndigits >= 0: return +number
    unit = 10 ** -ndigits
    whole, rest = number // unit, number % unit
    return (whole + (2 * rest > unit or 2 * rest == unit and whole % 2 == 1)) * unit
def map(function, items, *others):
    if others: return (function(*row) for row in zip(items, *others))
    return (function(item) for item in items)
def filter(function, items):
    if function is None: return (item for item in items if item)
    return (item for item in items if function(item))

def add(a, b): return a + b
def sub(a, b): return a - b
def mul(a, b): return a * b
def and_(a, b): return a & b
def or_(a, b): return a | b
def xor(a, b): return a ^ b
def reduce(function, items, *initial):
    started = False
    if initial: total, started = initial[0], True
    for item in items:
        if started: total = function(total, item)
        else: total, started = item, True
    assert started, "reduce() of nothing needs a third argument to start from."
    return total

def gcd(*numbers):
    a = 0
    for b in numbers:
        while b: a, b = b, a % b
    return abs(a)
def lcm(*numbers):
    a = 1
    for b in numbers: a = abs(a // gcd(a, b) * b) if a and b else 0
    return a
def isqrt(n):
    assert n >= 0, "a negative number has no square root."
    root = 1 << (n.bit_length() + 1) // 2
    while root and n // root < root: root = (root + n // root) // 2
    return root
def prod(items, *, start=1):
    for item in items: start = start * item
    return start
def factorial(n):
    assert n >= 0, "a negative number has no factorial."
    return prod(range(2, n + 1))
def comb(n, k):
    assert n >= 0 and k >= 0, "comb() takes no negative numbers."
    ways = 1 if k <= n else 0
    for i in range(min(k, n - k)): ways = ways * (n - i) // (i + 1)
    return ways

def _bisect(a, x, lo, hi, key, right):
    top = len(a) if hi is None else hi
    while lo < top:
        middle = (lo + top) // 2
        rank = a[middle] if key is None else key(a[middle])
        if not x < rank if right else rank < x: lo = middle + 1
        else: top = middle
    return lo
def bisect_left(a, x, lo=0, hi=None, *, key=None): return _bisect(a, x, lo, hi, key, False)
def bisect_right(a, x, lo=0, hi=None, *, key=None): return _bisect(a, x, lo, hi, key, True)
bisect = bisect_right
def insort(a, x): a.insert(bisect(a, x), x)
def _rise(heap, top, at):
    item = heap[at]
    while at > top and item < heap[(at - 1) // 2]:
        heap[at], at = heap[(at - 1) // 2], (at - 1) // 2
    heap[at] = item
def _sink(heap, top):
    at, item = top, heap[top]
    while 2 * at + 1 < len(heap):
        child = 2 * at + 1
        if child + 1 < len(heap) and not heap[child] < heap[child + 1]: child += 1
        heap[at], at = heap[child], child
    heap[at] = item
    _rise(heap, top, at)
def heappush(heap, item):
    heap.append(item)
    _rise(heap, 0, len(heap) - 1)
def heappop(heap):
    item = heap.pop()
    if heap:
        item, heap[0] = heap[0], item
        _sink(heap, 0)
    return item
def heapify(heap):
    for top in reversed(range(len(heap) // 2)): _sink(heap, top)

def accumulate(items, func=None, *, initial=None):
    started = False
    if initial is not None:
        total, started = initial, True
        yield total
    for item in items:
        if not started: total, started = item, True
        elif func is None: total = total + item
        else: total = func(total, item)
        yield total
def chain(*iterables): return chain_from_iterable(iterables)
def chain_from_iterable(iterables):
    for items in iterables: yield from items
def count(start=0, step=1):
    while True:
        yield start
        start += step
def repeat(item, times=None):
    for done in count():
        if times is not None and done >= times: return
        yield item
def islice(items, *bounds):
    start, stop, step = (0, bounds[0], 1) if len(bounds) == 1 else (*bounds, 1)[:3]
    start, step = start or 0, step or 1
    assert start >= 0 and step > 0 and (stop is None or stop >= 0), "islice() takes no negative bounds."
    for i, item in zip(count() if stop is None else range(max(start, stop)), items):
        if i >= start and (i - start) % step == 0: yield item
def pairwise(items):
    started = False
    for item in items:
        if started: yield last, item
        last, started = item, True
def groupby(items, key=None):
    source, ahead, runs = iter(items), [], 0
    def fill():
        if not ahead: ahead.extend((item if key is None else key(item), item) for item in islice(source, 1))
        return ahead
    def group(rank, run):
        while run == runs and fill() and ahead[0][0] == rank: yield ahead.pop()[1]
    while fill():
        rank = ahead[0][0]
        yield rank, group(rank, runs)
        runs += 1
        while fill() and ahead[0][0] == rank: ahead.pop()
def zip_longest(*iterables, fillvalue=None):
    sources, ended = [iter(items) for items in iterables], []
    while True:
        row = [next(source, ended) for source in sources]
        if all(item is ended for item in row): return
        yield tuple(fillvalue if item is ended else item for item in row)
def product(*iterables, repeat=1):
    assert repeat >= 0, "repeat cannot be negative."
    return _product([tuple(items) for items in iterables] * repeat)
def _product(pools):
    if not all(pools): return
    at, row = [0] * len(pools), [pool[0] for pool in pools]
    while True:
        yield tuple(row)
        i = len(pools) - 1
        while i >= 0 and at[i] + 1 == len(pools[i]):
            at[i], row[i] = 0, pools[i][0]
            i -= 1
        if i < 0: return
        at[i] += 1
        row[i] = pools[i][at[i]]
def combinations(iterable, r): return _combinations(tuple(iterable), r, 1)
def combinations_with_replacement(iterable, r): return _combinations(tuple(iterable), r, 0)
def _combinations(pool, r, gap):
    assert r >= 0, "cannot choose a negative number of items."
    if r and gap * (r - 1) >= len(pool): return
    at = [gap * i for i in range(r)]
    while True:
        yield tuple([pool[i] for i in at])
        i = r - 1
        while i >= 0 and at[i] == len(pool) - 1 - gap * (r - 1 - i): i -= 1
        if i < 0: return
        at[i] += 1
        for j in range(i + 1, r): at[j] = at[j - 1] + gap
def permutations(iterable, r=None):
    pool = tuple(iterable)
    return _permutations(pool, len(pool) if r is None else r)
def _permutations(pool, r):
    assert r >= 0, "cannot choose a negative number of items."
    if r > len(pool): return
    for picks in _product([tuple(range(len(pool) - i)) for i in range(r)]):
        rest = list(pool)
        yield tuple([rest.pop(i) for i in picks])

def row__index(self, item, start=0, stop=1 << 62):
    if start < 0: start = max(0, start + len(self))
    for i in range(start, min(stop, len(self)) if stop >= 0 else stop + len(self)):
        if self[i] == item: return i
    assert False, "the item is not there."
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
    assert item in self, "the item is not in the set."
    self.discard(item)
def set__update(self, *others):
    for other in others: self |= set(other)
def set__intersection_update(self, *others):
    for other in others: self &= set(other)
def set__difference_update(self, *others):
    for other in others: self -= set(other)
def set__symmetric_difference_update(self, other): self ^= set(other)
def sets__union(self, *others): return reduce(or_, map(frozenset, others), self.copy())
def sets__intersection(self, *others): return reduce(and_, map(frozenset, others), self.copy())
def sets__difference(self, *others): return reduce(sub, map(frozenset, others), self.copy())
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
    result = self if in_place else self.copy()
    for key, value in list(other.items()): result[key] = value
    return result
def _tally(counter, items, sign):
    for key, n in list(items.items()) if isinstance(items, dict) else ((item, 1) for item in items):
        counter[key] += sign * n
def counter__update(self, items=()): _tally(self, items, 1)
def counter__subtract(self, items=()): _tally(self, items, -1)
def counter__total(self): return sum(self.values())
def counter__elements(self): return (key for key, n in self.items() for _ in range(n))
def counter__most_common(self, n=None):
    return sorted(self.items(), key=lambda entry: entry[1], reverse=True)[:n if n is None else max(n, 0)]
def counter___operate(self, op, other, in_place):
    if type(self) != type(other): return dict___operate(self.copy() if not in_place else self, op, other, True)
    combine = {"+": add, "-": sub, "|": max, "&": min}[op]
    counts = [(key, combine(self[key], other[key])) for key in [*self, *other]]
    result = self if in_place else self.copy()
    result.clear()
    for key, n in counts:
        if n > 0: result[key] = n
    return result
def counter___compare(self, op, other):
    low, high = (self, other) if "<" in op else (other, self)
    return all(low[key] <= high[key] for key in [*low, *high]) and ("=" in op or low != high)

def str__rfind(self, part, start=None, end=None):
    if start is not None and start > len(self): return -1
    first = 0 if start is None else len(self[:start])
    for i in range(len(self[:end]) - len(part), first - 1, -1):
        if self[i:i + len(part)] == part: return i
    return -1
def str__index(self, part, *bounds):
    at = self.find(part, *bounds)
    assert at >= 0, "the substring is not there."
    return at
def str__rindex(self, part, *bounds):
    at = self.rfind(part, *bounds)
    assert at >= 0, "the substring is not there."
    return at
def str__count(self, part, start=None, end=None):
    if start is not None and len(self[:start]) + (start > len(self)) > len(self[:end]): return 0
    text = self[start:end]
    found, at = 0, text.find(part)
    while at >= 0: found, at = found + 1, text.find(part, at + max(len(part), 1))
    return found
def str__replace(self, old, new, count=-1):
    text, done, at = "", 0, self.find(old)
    while at >= 0 and count != 0:
        text, done, count = text + self[done:at] + new, at + len(old), count - 1
        at = self.find(old, at + max(len(old), 1))
    return text + self[done:]
def _has_end(self, end, start, stop, front):
    if isinstance(end, tuple): return any([_has_one_end(self, one, start, stop, front) for one in end])
    return _has_one_end(self, end, start, stop, front)
def _has_one_end(self, end, start, stop, front):
    if start is not None and len(self[:start]) + (start > len(self)) > len(self[:stop]): return False
    text = self[start:stop]
    return len(end) <= len(text) and (text[:len(end)] if front else text[len(text) - len(end):]) == end
def str__startswith(self, prefix, start=None, end=None): return _has_end(self, prefix, start, end, True)
def str__endswith(self, suffix, start=None, end=None): return _has_end(self, suffix, start, end, False)
def str__removeprefix(self, prefix): return self[len(prefix):] if self.startswith(prefix) else self
def str__removesuffix(self, suffix): return self[:len(self) - len(suffix)] if self.endswith(suffix) else self
_BLANKS = " \t\n\r\v\f\x1c\x1d\x1e\x1f"
def str__lstrip(self, chars=None):
    at = 0
    while at < len(self) and self[at] in (_BLANKS if chars is None else chars): at += 1
    return self[at:]
def str__rstrip(self, chars=None): return self[::-1].lstrip(chars)[::-1]
def str__strip(self, chars=None): return self.lstrip(chars).rstrip(chars)
def str__split(self, sep=None, maxsplit=-1):
    parts, at = [], 0
    if sep is None:
        while True:
            while at < len(self) and self[at] in _BLANKS: at += 1
            if at == len(self): return parts
            end = len(self) if len(parts) == maxsplit else at
            while end < len(self) and self[end] not in _BLANKS: end += 1
            parts.append(self[at:end])
            at = end
    else:
        assert sep, "the separator cannot be empty."
        while len(parts) != maxsplit and (end := self.find(sep, at)) >= 0:
            parts.append(self[at:end])
            at = end + len(sep)
        return parts + [self[at:]]
def str__rsplit(self, sep=None, maxsplit=-1):
    return [part[::-1] for part in self[::-1].split(sep and sep[::-1], maxsplit)][::-1]
def str__splitlines(self):
    return self.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n") if self else []
def str__partition(self, sep):
    parts = self.split(sep, 1)
    return (parts[0], sep, parts[1]) if len(parts) == 2 else (self, "", "")
def str__rpartition(self, sep):
    parts = self.rsplit(sep, 1)
    return (parts[0], sep, parts[1]) if len(parts) == 2 else ("", "", self)
def _ascii(text):
    assert all([ch < "\x7f" for ch in text]), "rule files know the case and kind of ASCII characters only."
    return text
def _recased(text, up, down):
    return "".join([chr(ord(ch) ^ 32) if up and "a" <= ch <= "z" or down and "A" <= ch <= "Z" else ch for ch in _ascii(text)])
def str__upper(self): return _recased(self, True, False)
def str__lower(self): return _recased(self, False, True)
def str__swapcase(self): return _recased(self, True, True)
def str__capitalize(self): return self[:1].upper() + self[1:].lower()
def str__title(self): return "".join(ch.lower() if self[i - 1:i].isalpha() else ch.upper() for i, ch in enumerate(self))
def str__isdigit(self): return self != "" and all(["0" <= ch <= "9" for ch in _ascii(self)])
str__isdecimal = str__isnumeric = str__isdigit
def str__isalpha(self): return self != "" and all(["a" <= ch <= "z" for ch in self.lower()])
def str__isalnum(self): return self != "" and all([ch.isdigit() or ch.isalpha() for ch in self])
def str__isspace(self): return self != "" and _ascii(self).lstrip() == ""
def str__isupper(self): return self == self.upper() != self.lower()
def str__islower(self): return self == self.lower() != self.upper()
def str__ljust(self, width, fill=" "): return self + fill * (width - len(self))
def str__rjust(self, width, fill=" "): return fill * (width - len(self)) + self
def str__center(self, width, fill=" "):
    gap = width - len(self)
    return (fill * (gap // 2 + (gap & width & 1)) + self).ljust(width, fill) if gap > 0 else self
def str__zfill(self, width):
    sign = 1 if self[:1] in ("+", "-") else 0
    return self[:sign] + self[sign:].rjust(width - sign, "0")
def str__maketrans(old, new=None, gone=""):
    if new is None: return {ord(key) if isinstance(key, str) else key: to for key, to in old.items()}
    return {**{ord(a): ord(b) for a, b in zip(old, new, strict=True)}, **{ord(ch): None for ch in gone}}
def str__translate(self, table):
    return "".join(chr(to) if isinstance(to, int) else to or "" for to in (table.get(ord(ch), ch) for ch in self))

def format(value, spec=""):
    if not spec: return str(value)
    rest, fill, align, sign, prefix, width = spec, "", "", "", "", ""
    if rest[1:2] in ("<", ">", "^", "="): fill, rest = rest[0], rest[1:]
    if rest[:1] in ("<", ">", "^", "="): align, rest = rest[0], rest[1:]
    if rest[:1] in ("+", "-", " "): sign, rest = rest[0].strip("-"), rest[1:]
    if rest[:1] == "#": prefix, rest = "#", rest[1:]
    while rest[:1].isdigit(): width, rest = width + rest[0], rest[1:]
    if width[:1] == "0": fill, align = fill or "0", align or ("=" if isinstance(value, int) else "<")
    if isinstance(value, str) and rest in ("", "s"):
        text, align = value, align or "<"
    else:
        assert isinstance(value, int) and rest in ("", "d", "b", "o", "x", "X"), "rule files have no format " + repr(spec) + " for this value."
        text = {"b": bin, "o": oct, "x": hex, "X": hex}.get(rest, lambda n: "  " + str(n))(abs(value))
        text = text.upper() if rest == "X" else text
        sign, text = ("-" if value < 0 else sign) + (text[:2].strip() if prefix else ""), text[2:]
    gap, fill = max(0, int(width or "0") - len(sign + text)), fill or " "
    if align == "=": return sign + fill * gap + text
    before = {"<": 0, "^": gap // 2}.get(align, gap)
    return fill * before + sign + text + fill * (gap - before)
def str___format(self, values, named):
    text, at, automatic = "", 0, count()
    while at < len(self):
        if self[at] == "{" and self[at:at + 2] != "{{":
            end = self.index("}", at)
            while self.count("{", at, end) > self.count("}", at, end + 1): end = self.index("}", end + 1)
            name, _, spec = self[at + 1:end].partition(":")
            name, _, conversion = name.partition("!")
            value = values[next(automatic)] if not name else values[int(name)] if name.isdigit() else named[name]
            while "{}" in spec: spec = spec.replace("{}", str(values[next(automatic)]), 1)
            value = repr(value) if conversion == "r" else str(value) if conversion else value
            text, at = text + format(value, str___format(spec, values, named)), end + 1
        else:
            text, at = text + self[at], at + 1 + (self[at:at + 2] in ("{{", "}}"))
    return text
def str___operate(self, op, other, in_place):
    values, text, at = list(other if isinstance(other, tuple) else [other]), "", 0
    while (mark := self.find("%", at)) >= 0:
        end = len(self) - len(self[mark + 1:].lstrip("-+ #0123456789"))
        spec, kind, text, at = self[mark + 1:end], self[end:end + 1], text + self[at:mark], end + 1
        if kind == "%":
            text += "%"
            continue
        assert values and kind in tuple("diboxXsr") and kind != "b", "the values do not fit the format."
        width = spec.lstrip("-+ #0")
        flags, value = spec[:len(spec) - len(width)], values.pop(0)
        if kind in "sr":
            text += format(str(value) if kind == "s" else repr(value), ("<" if "-" in flags else ">") + width)
        else:
            flags = ("<" if "-" in flags else "") + ("+" if "+" in flags else " " * (" " in flags)) + "#" * ("#" in flags) + "0" * ("0" in flags and "-" not in flags)
            text += format(+value, flags + width + kind.replace("i", "d"))
    assert not values, "the values do not fit the format."
    return text + self[at:]
)python";

}  // namespace

std::string_view library_source() { return python_text; }

}  // namespace bouton::rules
