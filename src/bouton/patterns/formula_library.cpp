#include "bouton/patterns/formula_library.hpp"

namespace bouton {

namespace {

constexpr std::string_view library_source = R"python(
from math import gcd
from math import isqrt
def xor(items):
    total = 0
    for item in items: total ^= item
    return total
def popcount(n): return n.bit_count()
def v2(n): return (n & -n).bit_length() - 1
def zeckendorf(n):
    assert n >= 0, "a negative number is no sum of Fibonacci numbers."
    parts, a, b = [], 1, 2
    while b <= n: a, b = b, a + b
    while n:
        if a <= n: parts, n = [a] + parts, n - a
        a, b = b - a, a
    return tuple(parts)
def mex(items):
    seen, least = set(items), 0
    while least in seen: least += 1
    return least
def runs(items):
    found, last, length = [], None, 0
    for item in items:
        if length and item != last:
            found.append((last, length))
            length = 0
        if not length: last = item
        length += 1
    if length: found.append((last, length))
    return tuple(found)
def digits(n, base=10):
    assert base >= 2, "a base is at least 2."
    found = []
    while n > 0:
        found.append(n % base)
        n //= base
    return tuple(found)

_PRIMES = sorted(set(range(2, 1024)) - {m for d in range(2, 32) for m in range(d * d, 1024, d)})
# Miller and Rabin's test. No composite below a bound passes it to so many of the first primes.
def is_prime(n):
    for p in _PRIMES:
        if p * p > n: return n > 1
        if n % p == 0: return False
        if p > 40 and n > 1 << 16: break
    twos = v2(n - 1)
    for p in _PRIMES[:4 if n < 3215031751 else 13]:
        x = pow(p, n >> twos, n)
        if x == 1: continue
        for _ in range(twos):
            if x == n - 1: break
            x = x * x % n
        else: return False
    assert n < 3317044064679887385961981, "this number is too large to be proved prime."
    return True
# Pollard's rho with Brent's cycle finding: a proper divisor of an odd composite.
def _divisor(n):
    c = 0
    while True:
        c += 1
        y, span, found = 2, 1, 1
        while found == 1:
            x, left = y, span
            while left and found == 1:
                product, batch = 1, min(left, 64)
                for _ in range(batch):
                    y = (y * y + c) % n
                    product = product * (x - y) % n
                found, left = gcd(product, n), left - batch
            span *= 2
        if found != n: return found
def factors(n):
    found = []
    for p in _PRIMES:
        if p * p > n: break
        while n % p == 0:
            found.append(p)
            n //= p
    left = [n] if n > 1 else []
    for m in left:
        if m < p * p or is_prime(m): found.append(m)
        else:
            d = _divisor(m)
            left += [d, m // d]
    return tuple(sorted(found))
def divisors(n):
    assert n >= 0, "divisors() takes no negative number."
    found = [1] if n else []
    for p, times in runs(factors(n)):
        found = [d * p ** k for d in found for k in range(times + 1)]
    return tuple(sorted(found))

def neighbours(edges, vertex):
    return tuple(sorted([e[1] if e[0] == vertex else e[0]
                         for e in edges if e[0] == vertex or e[1] == vertex]))
# The other vertices next to each vertex, rising, and each once.
def _adjacent(edges):
    near = {}
    for e in edges:
        near.setdefault(e[0], set()).add(e[1])
        near.setdefault(e[1], set()).add(e[0])
    return {v: sorted(near[v] - {v}) for v in near}
def _reach(near, source):
    found, queue = {source: 0}, [source]
    for v in queue:
        for w in near.get(v, ()):
            if w not in found:
                found[w] = found[v] + 1
                queue.append(w)
    return found
def _parts(near, sources):
    seen = set()
    for v in sources:
        if v not in seen:
            part = list(_reach(near, v))
            seen.update(part)
            yield part
def distances(edges, source): return _reach(_adjacent(edges), source)
def components(edges, vertices):
    parts = _parts(_adjacent(edges), range(1, vertices + 1))
    return tuple(sorted(tuple(sorted(part)) for part in parts))
# In a tree, the farthest vertex from any vertex is an end of a longest path.
def diameter(edges):
    near, most = _adjacent(edges), 0
    for part in _parts(near, near):
        is_tree = sum(len(near[v]) for v in part) == 2 * len(part) - 2
        for v in part[-1:] if is_tree else part:
            most = max(most, max(_reach(near, v).values()))
    return most
# Below v are the vertices to which a shortest path from the root leads through v.
def subtree_sizes(edges, root):
    near = _adjacent(edges)
    depth = _reach(near, root)
    below = {v: [w for w in near.get(v, ()) if depth[w] > depth[v]] for v in depth}
    if sum(len(below[v]) for v in depth) >= len(depth):
        return {v: len(_reach(below, v)) for v in depth}
    size = {v: 1 for v in depth}
    for v in list(depth)[::-1]:
        for w in below[v]: size[v] += size[w]
    return size
# Some largest matching pairs a leaf with its neighbour. Edmonds's method does what leaves do not.
def matching(edges):
    near = {v: set(others) for v, others in _adjacent(edges).items()}
    size, leaves = 0, [v for v in near if len(near[v]) == 1]
    for leaf in leaves:
        if len(near[leaf]) == 1:
            size += 1
            v = near[leaf].pop()
            for w in near[v]:
                near[w].discard(v)
                if len(near[w]) == 1: leaves.append(w)
            near[v] = set()
    mate = {}
    for v in near:
        if near[v] and v not in mate: size += _augment(near, mate, v)
    return size
def _augment(near, mate, root):
    parent, shrunk, outer, queue = {}, {}, {root}, [root]
    def base(v):
        while v in shrunk:
            shrunk[v] = shrunk.get(shrunk[v], shrunk[v])
            v = shrunk[v]
        return v
    def bases_above(v):
        path = [base(v)]
        while path[-1] != root: path.append(base(parent[mate[path[-1]]]))
        return path
    for v in queue:
        for w in near[v]:
            if w in outer and base(v) != base(w):
                above, blossom = set(bases_above(v)), []
                top = next(b for b in bases_above(w) if b in above)
                for x, y in ((v, w), (w, v)):
                    while base(x) != top:
                        parent[x], y = y, mate[x]
                        blossom += [base(x), base(y)]
                        if y not in outer:
                            outer.add(y)
                            queue.append(y)
                        x = parent[y]
                for b in blossom:
                    if b != top: shrunk[b] = top
            elif w not in outer and w not in parent:
                parent[w] = v
                if w not in mate:
                    while w is not None:
                        x, freed = parent[w], mate.get(parent[w])
                        mate[w], mate[x] = x, w
                        w = freed
                    return 1
                outer.add(mate[w])
                queue.append(mate[w])
    return 0
)python";

}  // namespace

std::string_view formula_library() { return library_source; }

}  // namespace bouton
