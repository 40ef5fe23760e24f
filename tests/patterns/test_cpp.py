"""The C++ and the Python that are written for a formula agree with CPython on the formula itself,
on the most extreme 64-bit inputs.
"""

import inspect
import random
import re
import subprocess
from pathlib import Path

import pytest
from formulas import evaluate
from program import PROGRAM, output

WRITER = Path(PROGRAM).parent / "tests" / "bouton_write_cpp"
TOP = 2**63
TWELVE = (10**18,) * 12
SMALL = [-7, -2, -1, 0, 1, 2, 3, 9, 31, 62, 63, 64, 65, 127, 128, 200]
LARGE = [-TOP, 1 - TOP, -(10**18), -(2**32), 2**31, 3037000500, 10**18, 2**62, TOP - 2, TOP - 1]

# What the grammar makes of terms, and what each of the fitters writes.
OPERATIONS = [
    *(f"{{0}} {op} {{1}}" for op in ("+", "-", "*", "//", "%", "^", "&", "|", ">>")),
    *(f"{name}({{0}}, {{1}})" for name in ("min", "max", "gcd")),
    *(f"{name}({{0}})" for name in ("popcount", "v2", "isqrt")),
    "-{0}",
    "abs({0} - {1})",
    "{0}.bit_length()",
    "{0} >> v2({0})",
    "{0} & -{0}",
    "1 << {0}",
    "({0} + isqrt(5 * {0} ** 2)) // 2",
    "min(zeckendorf({0}), default=0)",
    "len(zeckendorf({0}))",
    "{0} if {0} < {1} else {1} + 1",
    "(3, -1, 2000000000)[{0} % 3] + {1}",
]
FITTED = [
    "n % (m + 1)",
    "(2000000000 if n < m else 1) * 2000000000",
    "min(n, m) != (abs(n - m) + isqrt(5 * (n - m) ** 2)) // 2",
    "not any(9 * 18 ** m + 1 <= n <= 18 * 18 ** m for m in range(n.bit_length() + 1))",
    "any((7 * 30 ** m - 3) // 29 <= n <= 999999999 * 30 ** m for m in range(n.bit_length() + 1))",
    "any(n == 2 ** m - 1 for m in range(n.bit_length() + 1))",
    "n % 5 not in (0, 2) and n != 7 or n in (0, 2)",
    "(4, 5)[(0, 3).index(n)] if n in (0, 3) else -9 * (n // 4) + (0, 1, 1, 2)[n % 4]",
    "(n % 2, m % 2) in ((0, 1), (1, 1))",
    "(n % 2, m % 2) not in ()",
    "((0, 1), (2, 3))[n % 2][m % 2]",
    "(xor(a) != 0) == (max(a) > 1)",
    "sum(a[::2]) - sum(sorted(a, reverse=True)[1::2]) + 1",
    "sum(9 * x - 2 * x * (x % 2) for x in sorted(a)[::2])",
    "xor(x * x % (n + 1) for x in a) != 0",
    "xor(1 << x for x in a)",
    "sum(x + n > 2 for x in a) - max(x * n for x in a)",
    *(
        f"sum(n - 1 for n, m in {order}[::2]) - sum(3 * m + n for n, m in {order}[1::2])"
        for order in (
            "list(zip(a, b))",
            *(
                f"sorted(zip(a, b), key=lambda p: {key})"
                for key in ("-sum(p)", "-max(p)", "-abs(p[0] - p[1])", "-p[0] * p[1]", "3 * p[1]")
            ),
        )
    ),
]
# In these a power of two only has to be long enough.
CAPPED = ["n < 1 << m", "n // (1 << m)", "min(n, 1 << m)", "n % (1 << m) == 0", "(1 << m) - 1 > n"]


COMPOSED = [
    line
    for line in Path(__file__).with_name("composed_formulas.txt").read_text().splitlines()
    if line and not line.startswith("#")
]
EXAMPLES = {"n": 0, "m": 0, "a": (0,), "b": (0,), "g": ((0,),), "E": ((1, 2),)}


def random_term(chance, depth):
    if depth == 0:
        return chance.choice(["n", "m", "n", "m", "(3)", "sum(a)", "len(a)"])
    operands = (f"({random_term(chance, chance.randrange(depth))})" for _ in range(2))
    return chance.choice(OPERATIONS).format(*operands)


def cases_for(letters):
    chance = random.Random(1)
    lists = [(), TWELVE, (TOP - 1,) * 5, (-TOP,) * 5, (-TOP, -1), (1, 1, 2), (200, 64, 0)]
    lists += [tuple(chance.choices(SMALL + LARGE, k=chance.randrange(1, 8))) for _ in range(30)]
    lists += [tuple(chance.choices(range(4), k=chance.randrange(1, 8))) for _ in range(20)]
    numbers = SMALL + LARGE
    pairs = [(n, m) for n in numbers for m in numbers if chance.random() < 0.3 or -TOP in (n, m)]

    def word(length):
        return "".join(chance.choices(letters[: chance.choice((2, 9))], k=length))

    def case(n, m):
        rows, width, vertices = (chance.randrange(1, top) for top in (4, 4, 11))
        ends = range(1, vertices + 1)
        tree = [(v, chance.randrange(1, v)) for v in ends[1:]]
        more = [tuple(chance.choices(ends, k=2)) for _ in range(chance.choice((0, 1, 4)))]
        return {
            **{"n": n, "m": m, "a": chance.choice(lists), "b": chance.choice(lists)},
            "g": tuple(tuple(chance.choices((0, 0, 1, TOP - 1), k=width)) for _ in range(rows)),
            "E": tuple(chance.sample(tree, max(len(tree) - chance.randrange(2), 0)) + more),
            "s": word(chance.randrange(7)),
            "t": word(chance.randrange(3)),
            "w": tuple(word(width) for _ in range(rows)),
        }

    return [case(n, m) for n, m in [*pairs, (TOP - 1, TOP - 1)]]


class Shifted:
    """Stands for the 1 of `1 << m`, so that CPython is not asked for more than it can hold."""

    def __init__(self, capped):
        self.capped = capped

    def __lshift__(self, bits):
        if bits > 300 and not self.capped:
            raise ValueError("too long")
        return 1 << min(bits, 300)


def expected_of(formula, case):
    try:
        one = {"ONE": Shifted(formula in CAPPED)}
        return evaluate(formula.replace("1 << ", "ONE << "), case | one)
    except (ValueError, LookupError, ZeroDivisionError):
        return None


def in_cpp(value):
    return "{" + ", ".join(map(str, value)) + "}"


def as_numbers(value):
    """As the reader of CASE takes it."""
    if isinstance(value, int):
        return str(value)
    return " ".join(
        [str(len(value)), *map(as_numbers, map(ord, value) if isinstance(value, str) else value)]
    )


CASE = """
template <class T> void get(T& value) {
    long long number = 0;
    std::cin >> number;
    if constexpr (std::is_integral_v<T>) value = number;
    else { value.resize(number); for (auto& item : value) get(item); }
}
using Row = std::vector<long long>;
struct Case { long long n, m; Row a, b; std::vector<Row> g, E; Text s, t; std::vector<Text> w; };
"""
MAIN = """
int main() {
    int count = 0;
    get(count);
    std::vector<Case> cases(count);
    for (Case& c : cases)
        get(c.n), get(c.m), get(c.a), get(c.b), get(c.g), get(c.E), get(c.s), get(c.t), get(c.w);
    for (int f, c; std::cin >> f >> c;) shows[f](cases[c]);
}
"""


def run_cpp(source, folder, stdin=""):
    flags = ["-std=c++17", "-Wall", "-Werror", "-D_GLIBCXX_ASSERTIONS"]
    flags += ["-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero"]
    command = ["c++", *flags, "-x", "c++", "-", "-o", folder / "f"]
    subprocess.run(command, input=source, text=True, check=True)
    done = subprocess.run([folder / "f"], input=stdin, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-200:]
    return done.stdout


def written(formulas, kinds, letters="ab"):
    """For each formula: its C++, its Python and its caution, or else why it cannot be written."""
    lines = "".join(f"{kind} {formula}\n" for kind, formula in zip(kinds, formulas, strict=True))
    examples = EXAMPLES | {"s": letters, "t": letters, "w": (letters,)}
    command = [WRITER, *(f"{name}={value!r}" for name, value in examples.items())]
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    return [one.split("\v") for one in done.stdout.split("\f")[:-1]]


def one_file(functions, wide):
    """The functions that share an Int share their helpers, to spare the compiler."""
    groups, calls, headers = {}, [], {"#include <iostream>", "#include <vector>"}
    for index, function in enumerate(functions):
        parts = function.split("\n\n")
        headers |= set(parts.pop(0).splitlines()) if function.startswith("#") else set()
        integer, *helpers, own = parts
        space, pieces = groups.setdefault(integer, (f"g{len(groups)}", {}))
        pieces |= dict.fromkeys(re.split(r"\n(?=[^ }])", helpers[0]) if helpers else [])
        names = re.findall(r" (\w+)[,)]", own.splitlines()[1])
        call = f"f{index}({', '.join(f'c.{name}' for name in names)})"
        pieces[own.replace(" f(", f" f{index}(", 1)] = None
        pieces[f"void show{index}(const Case& c) {{ std::cout << {call} << std::endl; }}"] = None
        calls.append(f"{space}::show{index}")
    source = "\n".join(sorted(headers)) + f"\nusing Text = std::{'u32' * wide}string;" + CASE
    for integer, (space, pieces) in groups.items():
        source += f"namespace {space} {{\n{integer}\n" + "\n".join(pieces) + "\n}\n"
    return source + f"void (*const shows[])(const Case&) = {{{', '.join(calls)}}};" + MAIN


def hold(formulas, folder, letters="ab01?", step=1):
    cases = cases_for(letters)[::step]
    answers = [[expected_of(formula, case) for case in cases] for formula in formulas]
    kinds = ["bool" if all(type(one) is not int for one in row) else "number" for row in answers]
    asked, functions = [], []
    for f, (cpp, *rest) in enumerate(written(formulas, kinds, letters)):
        assert rest, cpp
        functions.append(cpp)
        exec(rest[0], space := {})
        names = inspect.signature(space["f"]).parameters
        for c, answer in enumerate(answers[f]):
            if answer is not None:
                asked.append((f, c, int(bool(answer) if kinds[f] == "bool" else answer)))
                found = space["f"](*(cases[c][name] for name in names))
                assert found == answer or (kinds[f] == "bool" and bool(found) == bool(answer)), (
                    formulas[f],
                    cases[c],
                )
        assert asked[-1][0] == f, formulas[f]
    stdin = str(len(cases))
    stdin += "".join(f" {as_numbers(value)}" for case in cases for value in case.values())
    stdin += "".join(f"\n{f} {c}" for f, c, _ in asked)
    found = run_cpp(one_file(functions, not letters.isascii()), folder, stdin).split()
    for (f, c, answer), text in zip(asked, found, strict=True):
        assert int(text) == answer, (formulas[f], cases[c])
    assert len(asked) > 10 * len(formulas)


def test_composed_formulas(tmp_path):
    hold(COMPOSED, tmp_path, step=2)


def test_every_operation_and_fitter(tmp_path):
    hold([one.format("n", "m") for one in OPERATIONS] + FITTED + CAPPED, tmp_path)


def test_operations_past_128_bits(tmp_path):
    hold([one.format("(n * n * m)", "(m * n - 3)") for one in OPERATIONS], tmp_path, step=5)


def test_random_terms(tmp_path):
    chance = random.Random(2)
    terms = [random_term(chance, 3) for _ in range(60)]
    hold(
        terms + [f"({a}) < ({b})" for a, b in zip(terms[:20], terms[20:], strict=False)],
        tmp_path,
        step=5,
    )


def test_letters_beyond_ascii(tmp_path):
    hold(["len(s)", "s == s[::-1]", "s[-1:] == '●'", "s.count('●\"')"], tmp_path, '●"')


@pytest.mark.parametrize(
    ("formula", "integer", "result"),
    [
        ("xor(a)", "long long", "long long"),
        ("n % 7 + len(a)", "long long", "long long"),
        ("n % (m + 1)", "__int128", "long long"),
        ("sum(a)", "__int128", "Int"),
        ("(n + isqrt(5 * (n - m) ** 2)) // 2 % 2", "__int128", "long long"),
        *((f"({formula}) != 0", "__int128", "long long") for formula in CAPPED + FITTED[3:6]),
    ],
)
def test_numbers_are_no_wider_than_they_need_be(formula, integer, result):
    ((function, _, _),) = written([formula], ["number"])
    assert f"using Int = {integer};" in function and f"\n{result} f(" in function


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("n / 2 > 1", "gives a float"),
        ("sorted(a) == a", "a list and a tuple"),
        ("list(set(a))[0]", "the order of a set"),
        ("n if m else s", "not always an integer"),
        ("len(s.split())", "programs have no '.split'"),
        ("(k := n) + 1", "programs have no floats"),
        ("sum(s)", "does not take such arguments"),
        ("len(range(n))", "can only be looped over"),
        ("min()", "lacks an argument"),
        ("sum(x for x, y in zip((a[x] for x in b if x), b))", "Make it a list"),
    ],
)
def test_what_cannot_be_written_is_refused(formula, reason):
    ((message,),) = written([formula], ["number"])
    assert "cannot be written as a program" in message and reason in message


def test_what_stays_slow_has_a_caution():
    formulas = {
        "sum(x < y for i, x in enumerate(a) for y in a[:i])": "quadratic",
        "max(len(distances(E, v)) for v, w in E)": "quadratic",
        "sum(k % 3 for k in range(n))": "counts through 'range(n)'",
        "sum(a.count(x) + sum(a[i:]) + max(a[:i + 1]) + (x in b) for i, x in enumerate(a))": "",
        "sum(len(neighbours(E, v)) + distances(E, 1)[v] for v, w in E)": "",
        "sum(max(row) for row in g) + sum(s[i:i + 2] == 'ab' for i in range(len(s)))": "",
    }
    found = written(formulas, ["number"] * len(formulas))
    for (_, _, caution), expected in zip(found, formulas.values(), strict=True):
        assert expected in caution and bool(expected) == bool(caution)


def test_a_guess_holds_on_twelve_heaps_of_a_quintillion(tmp_path):
    rules = tmp_path / "all.py"
    rules.write_text(
        "def moves(a):\n    for i, x in enumerate(a):\n        yield again(x, a[:i] + a[i + 1 :])\n"
    )
    source = output(["guess", rules, "[0..5]*1..4", "--cpp"])
    source += f"#include <iostream>\nint main() {{ std::cout << score({in_cpp(TWELVE)}); }}"
    assert run_cpp(source, tmp_path) == str(12 * 10**18)
