"""Rules have to be a function of the position. A cache is, and a global set of seen ones is not."""
# ruff: noqa: E501

import pytest
from program import error, output, run

TIERS = ["--no-native", "--native"]
IMPORTS = "from collections import defaultdict; from functools import cache; import itertools\n"
MOVES = "def moves(n):\n    for k in amounts(n):\n        if k <= n:\n            yield n - k\n"


def solve(text, *words):
    return ["solve", "/dev/stdin", *words], IMPORTS + text + "\n" + MOVES * (
        "def moves" not in text
    )


# The line of the change ends with a mark.
@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(
    "text",
    [
        "TAKE = map(int, '134')\ndef amounts(n):\n    for k in TAKE: yield k #!",
        "TAKE = itertools.cycle([1, 3])\ndef amounts(n):\n    return [next(TAKE)] #!",
        "TAKE = iter([1, 3])\ndef amounts(n):\n    return [k for k, _ in zip(TAKE, 'ab')] #!",
        "seen = set()\ndef amounts(n):\n    if n not in seen:\n        seen.add(n) #!\n        yield 1",
        "def amounts(n, seen=[]):\n    seen.append(n) #!\n    return [len(seen) % 3 + 1]",
        "TAKE = [1, 3]\ndef amounts(n):\n    TAKE.reverse() #!\n    return TAKE[:1]",
        "TAKE = [1]\ndef amounts(n):\n    mine = TAKE\n    mine += [n // 2 + 1] #!\n    return mine",
        "TAKE = {1, 3, 4}\ndef amounts(n):\n    if n == 20: TAKE.discard(3) #!\n    return TAKE",
        "memo = {}\ndef amounts(n):\n    return memo.setdefault(n % 2, [n % 3 + 1]) #!",
        "@cache\ndef steps(): return [4, 3, 1]\ndef amounts(n):\n    return [steps().pop()] if steps() else [] #!",
        "@cache\ndef steps(): yield from (1, 3)\ndef amounts(n):\n    return list(steps()) #!",
        "@cache\ndef size(x, y): return len(str(x))\ndef amounts(n):\n    return [size(n > 9 or 1, 0)] #!",
        "met = defaultdict(int)\ndef amounts(n):\n    return [met[n] + len(met)] #!",
        "def make():\n    calls = 0\n    def amounts(n):\n        nonlocal calls\n        calls += 1 #!\n"
        "        return [1 + (calls > 30)]\n    return amounts\namounts = make()",
        "ends = []\ndef amounts(n): return [1, 2]\ndef result(n):\n    ends.append(n) #!\n"
        "    return WIN if len(ends) == 1 else LOSS",
        "names = []\ndef amounts(n): return [1]\ndef canonical(n):\n    names.append(n) #!\n    return n - len(names) % 2",
        "now = [0]\n@cache\ndef step(): return now[0] % 3 + 1\ndef amounts(n):\n    now[0] = n #!\n    return [step()]",
        "big, memo = [i * i for i in range(400000)], [0] * 400000\ndef amounts(n):\n"
        "    memo[n % 35] = memo[n % 35] or 1 + n // 39 #!\n    return [memo[n % 35]]",
        "TAKE = [1]\ndef amounts(n): return TAKE\ndef start(n):\n    TAKE.append(n) #!\n    return n",
    ],
)
def test_rules_that_are_no_function_of_the_position_are_refused(text, tier):
    line = (IMPORTS + text).partition("#!")[0].count("\n") + 1
    message = error(*solve(text, 40, "--print", "plies", tier))
    assert f"stdin:{line}:" in message and "no function of the position" in message


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.parametrize(
    "text",
    [
        "@cache\ndef amounts(n): return [1, 3, 4]",
        "memo = {}\ndef amounts(n):\n    if n not in memo: memo[n] = [1, 3, 4]\n    return memo[n]",
        "def amounts(n, memo={}):\n    try: return memo[n]\n    except KeyError: memo[n] = (1, 3, 4)\n    return memo[n]",
        "calls = [0]\ndef amounts(n):\n    calls[0] += 1\n    return 1, 3, 4",
        "TAKE = [1, 3, 4]\ndef amounts(n):\n    TAKE.append(TAKE.pop(0))\n    return TAKE",
        "source, known = iter([1, 3, 4]), []\ndef amounts(n):\n    known.extend(source)\n    return known",
        "more = defaultdict(list, {0: [1]})\ndef amounts(n): return [1, 3, 4] + more[n % 9]",
        "more = defaultdict(list)\ndef amounts(n): return [1, 3, 4] + more[n] * (n in more)",
        "heap = [0]\ndef moves(n):\n    heap[0] = n\n    for k in (1, 3, 4):\n        heap[0] -= k\n"
        "        if heap[0] >= 0: yield heap[0]\n        heap[0] += k",
        "first = {}\ndef amounts(n): return 1, 3, 4\ndef canonical(n): return first.setdefault(n, n)",
        "late = []\ndef amounts(n):\n    yield 1\n    if n == 20: late.append(n)\n    yield from (3, 4)",
    ],
)
def test_state_that_changes_no_result_is_allowed(text, tier):
    for heap in (40, 5001):
        expected = [0, 1, 0, 1, 2, 3, 2][heap % 7]
        assert output(*solve(text, heap, "--print", "grundy", tier)) == f"{expected}\n"
    assert "given that" not in output(*solve(text, 40, tier))


def test_an_answer_says_so_if_it_rests_on_a_cache_that_was_too_dear_to_do_without():
    text = "ones = [0]\ndef amounts(n):\n    while len(ones) <= n: ones.append(len(ones) % 2)\n"
    result = run(*solve(text + "    return [1 + ones[n] * 0]", 20001))
    assert "first player wins" in result.out and "4:32: note: " in result.err
    assert "given that what /dev/stdin:4:32 keeps is a cache" in " ".join(result.out.split())


def test_rules_that_keep_state_print_once():
    text = "calls = []\ndef amounts(n):\n    calls.append(n)\n    print(n)\n    return [1]"
    assert run(*solve(text, 2, "--print", "grundy")).err.split() == ["2", "1", "0"]


def test_a_call_that_is_cut_short_leaves_no_half_made_change():
    """The word is first tried as a string, on which the rules fail half-way."""
    text = "busy = [0]\ndef moves(s):\n    busy[0] += 1\n"
    text += (
        "    found = [s[1:]] * busy[0] if s and divmod(*[s[0], 5][:2]) and busy[0] == 1 else []\n"
    )
    text += "    busy[0] -= 1\n    return found"
    assert output(*solve(text, 12, "--print", "outcome")) == "win\n"
