// The modules that a rule file may import.
#include <array>

#include "bouton/rules/library/library.hpp"

namespace bouton::rules {

namespace {

constexpr std::string_view bisect_source = R"python(
def _bisect(a, x, lo, hi, key, right):
    if lo < 0: raise ValueError("lo cannot be negative.")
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
def insort_left(a, x, lo=0, hi=None, *, key=None): a.insert(_bisect(a, x if key is None else key(x), lo, hi, key, False), x)
def insort_right(a, x, lo=0, hi=None, *, key=None): a.insert(_bisect(a, x if key is None else key(x), lo, hi, key, True), x)
insort = insort_right
)python";

constexpr std::string_view collections_source = R"python(
def namedtuple(typename, field_names, *, defaults=None, module=None):
    fields = field_names.replace(",", " ").split() if isinstance(field_names, str) else [str(name) for name in field_names]
    if len(set(fields)) < len(fields) or any(name[:1] in "_0123456789" for name in fields):
        raise ValueError("the names of the fields have to differ, and to start with letters.")
    return _tuple_class(typename, fields, defaults or ())
)python";

constexpr std::string_view copy_source = R"python(
from collections import deque
def copy(x): return x.copy() if isinstance(x, (list, set, dict, deque)) else x
)python";

constexpr std::string_view functools_source = R"python(
def cache(user_function): return _cached(user_function, False)
def lru_cache(maxsize=128, typed=False):
    if callable(maxsize): return _cached(maxsize, False)
    return lambda function: function if maxsize is not None and maxsize <= 0 else _cached(function, bool(typed))
def cmp_to_key(mycmp): return lambda obj: _ranked(mycmp, obj)
def partial(_function, *first, **fixed):
    if fixed: return lambda *rest, **named: _function(*first, *rest, **{**fixed, **named})
    return lambda *rest, **named: _function(*first, *rest, **named)
def wraps(wrapped): return lambda wrapper: wrapper
def reduce(function, items, *initial):
    started = False
    if initial: total, started = initial[0], True
    for item in items:
        if started: total = function(total, item)
        else: total, started = item, True
    if not started: raise TypeError("reduce() of nothing needs a third argument to start from.")
    return total
)python";

constexpr std::string_view heapq_source = R"python(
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
def heapreplace(heap, item):
    least, heap[0] = heap[0], item
    _sink(heap, 0)
    return least
def heappushpop(heap, item): return heapreplace(heap, item) if heap and heap[0] < item else item
def nsmallest(n, iterable, key=None): return sorted(iterable, key=key)[:max(n, 0)]
def nlargest(n, iterable, key=None): return sorted(iterable, key=key, reverse=True)[:max(n, 0)]
def merge(*iterables, key=None, reverse=False):
    heads = []
    for source in map(iter, iterables):
        for item in source:
            heads.append([item if key is None else key(item), item, source])
            break
    while heads:
        at = (max if reverse else min)(range(len(heads)), key=lambda i: heads[i][0])
        yield heads[at][1]
        for item in heads[at][2]:
            heads[at][:2] = item if key is None else key(item), item
            break
        else: del heads[at]
)python";

constexpr std::string_view itertools_source = R"python(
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
    if repeat < 0: raise ValueError("repeat cannot be negative.")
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
def _chosen(r):
    if r | 0 < 0: raise ValueError("cannot choose a negative number of items.")
    return r
def combinations(iterable, r): return _combinations(tuple(iterable), _chosen(r), 1)
def combinations_with_replacement(iterable, r): return _combinations(tuple(iterable), _chosen(r), 0)
def _combinations(pool, r, gap):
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
    return _permutations(pool, len(pool) if r is None else _chosen(r))
def _permutations(pool, r):
    if r > len(pool): return
    for picks in _product([tuple(range(len(pool) - i)) for i in range(r)]):
        rest = list(pool)
        yield tuple([rest.pop(i) for i in picks])
def starmap(function, iterable): return (function(*row) for row in iterable)
def compress(data, selectors): return (item for item, chosen in zip(data, selectors) if chosen)
def filterfalse(function, iterable): return (item for item in iterable if not (item if function is None else function(item)))
def takewhile(predicate, iterable):
    for item in iterable:
        if not predicate(item): return
        yield item
def dropwhile(predicate, iterable):
    started = False
    for item in iterable:
        started = started or not predicate(item)
        if started: yield item
def cycle(iterable):
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen: yield from seen
def tee(iterable, n=2):
    source, seen = iter(iterable), []
    def branch():
        for at in count():
            if at == len(seen): seen.extend(islice(source, 1))
            if at == len(seen): return
            yield seen[at]
    return tuple([branch() for _ in range(n)])
)python";

constexpr std::string_view math_source = R"python(
inf, nan = float("inf"), float("nan")
e, pi, tau = 2.718281828459045, 3.141592653589793, 6.283185307179586
def gcd(*numbers):
    a = 0
    for b in numbers:
        b |= 0  # integers only
        while b: a, b = b, a % b
    return abs(a)
def lcm(*numbers):
    a = 1
    for b in numbers: a = abs(a // gcd(a, b) * b) if b | 0 and a else 0
    return a
def isqrt(n):
    if n | 0 < 0: raise ValueError("a negative number has no square root.")
    root = 1 << (n.bit_length() + 1) // 2
    while root and n // root < root: root = (root + n // root) // 2
    return root
def prod(items, *, start=1):
    for item in items: start = start * item
    return start
def factorial(n):
    if n | 0 < 0: raise ValueError("a negative number has no factorial.")
    return prod(range(2, n + 1))
def comb(n, k):
    if n | k < 0: raise ValueError("comb() takes no negative numbers.")
    ways = 1 if k <= n else 0
    for i in range(min(k, n - k)): ways = ways * (n - i) // (i + 1)
    return ways
def perm(n, k=None):
    if k is None: return factorial(n)
    if n | k < 0: raise ValueError("perm() takes no negative numbers.")
    return prod(range(n - k + 1, n + 1)) if k <= n else 0
def trunc(x): return int(+x)
def floor(x):
    whole = int(+x)
    return whole - (x < whole)
def ceil(x):
    whole = int(+x)
    return whole + (x > whole)
def log(x, base=None): return _ln(x) if base is None else _ln(x) / _ln(base)
def pow(x, y):
    if -inf < y < 0 == x or -inf < x < 0 < y % 1: raise ValueError("this power is no real number.")
    return (x * 1.0) ** y
def isnan(x): return x * 1.0 != x * 1.0
def isinf(x): return abs(x * 1.0) == inf
def isfinite(x): return abs(x * 1.0) < inf
def isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0):
    a, b = a * 1.0, b * 1.0
    return a == b or isfinite(a) and isfinite(b) and abs(a - b) <= max(abs(rel_tol * a), abs(rel_tol * b), abs_tol)
def copysign(x, y): return -abs(x * 1.0) if str(y * 1.0)[0] == "-" else abs(x * 1.0)
def fmod(x, y):
    if y == 0 or isinf(x): raise ValueError("this remainder is no number.")
    return copysign(abs(x * 1.0) % abs(y), x)
def degrees(x): return x * (180 / pi)
def radians(x): return x * (pi / 180)
def _over_one_bottom(numbers):
    assert all(map(isfinite, numbers)), "in a rule file, this takes only finite numbers."
    ratios = [_ratio(x) for x in numbers]
    common = max([bottom for top, bottom in ratios], default=1)
    return [top * (common // bottom) for top, bottom in ratios], common
def fsum(seq):
    tops, bottom = _over_one_bottom(list(seq))
    return sum(tops) / bottom
def hypot(*coordinates):
    tops, bottom = _over_one_bottom(coordinates)
    square = sum([top * top for top in tops]) << 128
    root = isqrt(square)
    return (2 * root + (root * root != square)) / (bottom << 65)
def dist(p, q): return hypot(*[a * 1.0 - b for a, b in zip(p, q, strict=True)])
)python";

constexpr std::string_view operator_source = R"python(
def add(a, b): return a + b
def sub(a, b): return a - b
def mul(a, b): return a * b
def truediv(a, b): return a / b
def floordiv(a, b): return a // b
def mod(a, b): return a % b
def pow(a, b): return a ** b
def lshift(a, b): return a << b
def rshift(a, b): return a >> b
def and_(a, b): return a & b
def or_(a, b): return a | b
def xor(a, b): return a ^ b
def eq(a, b): return a == b
def ne(a, b): return a != b
def lt(a, b): return a < b
def le(a, b): return a <= b
def gt(a, b): return a > b
def ge(a, b): return a >= b
def is_(a, b): return a is b
def is_not(a, b): return a is not b
def iadd(a, b):
    a += b
    return a
def isub(a, b):
    a -= b
    return a
def imul(a, b):
    a *= b
    return a
def iand(a, b):
    a &= b
    return a
def ior(a, b):
    a |= b
    return a
def ixor(a, b):
    a ^= b
    return a
concat = add
def neg(a): return -a
def pos(a): return +a
def abs(a): return 0 - a if a <= 0 else +a
def invert(a): return ~a
def not_(a): return not a
def truth(a): return bool(a)
def contains(a, b): return b in a
def getitem(a, b): return a[b]
def itemgetter(first, *others):
    if others: return lambda row: (row[first], *[row[at] for at in others])
    return lambda row: row[first]
def attrgetter(first, *others):
    if others: return lambda row: (_attribute(row, first), *[_attribute(row, name) for name in others])
    return lambda row: _attribute(row, first)
def methodcaller(name, *arguments, **named): return lambda one: _attribute(one, name)(*arguments, **named)
)python";

constexpr std::string_view string_source = R"python(
ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = ascii_lowercase.upper()
ascii_letters = ascii_lowercase + ascii_uppercase
digits, octdigits, hexdigits = "0123456789", "01234567", "0123456789abcdefABCDEF"
punctuation = "".join([chr(code) for code in range(33, 127) if chr(code) not in ascii_letters + digits])
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace
)python";

constexpr std::string_view sys_source = R"python(
maxsize = 2 ** 63 - 1
def exit(*status): quit()
def setrecursionlimit(limit): pass
def set_int_max_str_digits(maxdigits): pass
def _write(text):
    print(text, end="")
    return len(text)
_Reader = _tuple_class("input", ("read", "readline", "readlines", "buffer"), (None,))
stdin = _Reader(input, input, input, _Reader(input, input, input))
stdout = stderr = _tuple_class("output", ("write", "flush"), ())(_write, lambda: None)
)python";

}  // namespace

std::span<const LibraryModule> library_modules() {
    static constexpr auto modules = std::to_array<LibraryModule>({
        {"bisect", "bisect bisect_left bisect_right insort insort_left insort_right ",
         bisect_source},
        {"collections", "namedtuple ", collections_source},
        {"copy", "copy ", copy_source},
        {"functools", "cache cmp_to_key lru_cache partial reduce wraps ", functools_source},
        {"heapq", "heapify heappop heappush heappushpop heapreplace merge nlargest nsmallest ",
         heapq_source},
        {"itertools",
         "accumulate chain chain_from_iterable combinations combinations_with_replacement compress "
         "count cycle dropwhile filterfalse groupby islice pairwise permutations product repeat "
         "starmap takewhile tee zip_longest ",
         itertools_source},
        {"math",
         "ceil comb copysign degrees dist e factorial floor fmod fsum gcd hypot inf isclose "
         "isfinite isinf isnan isqrt lcm log nan perm pi pow prod radians tau trunc ",
         math_source},
        {"operator",
         "abs add and_ attrgetter concat contains eq floordiv ge getitem gt iadd iand imul invert "
         "ior is_ is_not isub itemgetter ixor le lshift lt methodcaller mod mul ne neg not_ or_ "
         "pos pow rshift sub truediv truth xor ",
         operator_source},
        {"string",
         "ascii_letters ascii_lowercase ascii_uppercase digits hexdigits octdigits printable "
         "punctuation whitespace ",
         string_source},
        {"sys", "exit maxsize set_int_max_str_digits setrecursionlimit stderr stdin stdout ",
         sys_source},
    });
    return modules;
}

}  // namespace bouton::rules
