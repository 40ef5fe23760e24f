"""The C++ of a formula agrees with CPython on the most extreme 64-bit inputs."""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from formulas import evaluate
from program import PROGRAM, ROOT, output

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


def features():
    """The guesser's own table, with a name in each of its gaps."""
    source = (ROOT / "src/bouton/patterns/guess/atoms.cpp").read_text()
    names = {
        "tuples": "ab",
        "two_tuples": "ab",
        "tuples_and_moduli": ("a", "(m + 1)"),
        "numbers": ("(n % 10007)", ""),
        "two_numbers": "nm",
        "strings": ("s", ""),
        "strings_and_letters": ("s", "'a'"),
    }
    for table, rows in re.findall(r"of_(\w+) = std::to_array<Feature>\(\{(.*?)\}\);", source, re.S):
        for pattern in re.findall(r'"(.*?)"', rows):
            yield pattern.format(names[table][0], "x", "i", names[table][1])


def random_term(chance, depth):
    if depth == 0:
        return chance.choice(["n", "m", "n", "m", "(3)", "sum(a)", "len(a)"])
    operands = (f"({random_term(chance, chance.randrange(depth))})" for _ in range(2))
    return chance.choice(OPERATIONS).format(*operands)


def cases_for(letters):
    chance = random.Random(1)
    lists = [(), TWELVE, (TOP - 1,) * 5, (-TOP,) * 5, (-TOP, -1), (1, 1, 2), (200, 64, 0)]
    lists += [tuple(chance.choices(SMALL + LARGE, k=chance.randrange(1, 8))) for _ in range(30)]
    numbers = SMALL + LARGE
    pairs = [(n, m) for n in numbers for m in numbers if chance.random() < 0.3 or -TOP in (n, m)]
    return [
        {"n": n, "m": m, "a": chance.choice(lists), "b": chance.choice(lists)}
        | {"s": "".join(chance.choices(letters, k=chance.randrange(5)))}
        for n, m in [*pairs, (TOP - 1, TOP - 1)]
    ]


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
    except (ValueError, IndexError, ZeroDivisionError):
        return None


def in_cpp(value, wide):
    if isinstance(value, tuple):
        return "{" + ", ".join(in_cpp(item, wide) for item in value) + "}"
    if isinstance(value, str):
        return "U" * wide + json.dumps(value, ensure_ascii=False)
    return "LLONG_MIN" if value == -TOP else str(value)


def run_cpp(source, folder, stdin=""):
    flags = ["-std=c++17", "-Wall", "-Werror", "-fsanitize=undefined", "-D_GLIBCXX_ASSERTIONS"]
    command = ["c++", *flags, "-x", "c++", "-", "-o", folder / "f"]
    subprocess.run(command, input=source, text=True, check=True)
    done = subprocess.run([folder / "f"], input=stdin, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-200:]
    return done.stdout


def functions_for(formulas, kinds, letters="ab"):
    lines = "".join(f"{kind} {formula}\n" for kind, formula in zip(kinds, formulas, strict=True))
    done = subprocess.run(
        [WRITER, letters], input=lines, capture_output=True, text=True, check=True
    )
    return done.stdout.split("\f")[:-1]


def hold(formulas, folder, letters="ab", step=1):
    cases, wide = cases_for(letters)[::step], not letters.isascii()
    answers = [[expected_of(formula, case) for case in cases] for formula in formulas]
    kinds = ["bool" if all(type(one) is not int for one in row) else "number" for row in answers]
    # The functions that share an Int share their helpers, to spare the compiler.
    groups, calls = {}, []
    for index, function in enumerate(functions_for(formulas, kinds, letters)):
        _, integer, *helpers, own = function.split("\n\n")
        space, pieces = groups.setdefault(integer, (f"g{len(groups)}", {}))
        pieces |= dict.fromkeys(re.split(r"\n(?=[^ }])", helpers[0]) if helpers else [])
        names = re.findall(r" (\w+)[,)]", own.splitlines()[1])
        call = f"f{index}({', '.join(f'c.{name}' for name in names)})"
        pieces[own.replace(" f(", f" f{index}(", 1)] = None
        pieces[f"void show{index}(const Case& c) {{ std::cout << {call} << std::endl; }}"] = None
        calls.append(f"{space}::show{index}")
    rows = ["{" + ", ".join(in_cpp(one, wide) for one in case.values()) + "}" for case in cases]
    source = "".join(
        f"#include <{name}>\n" for name in ("algorithm", "climits", "iostream", "string", "vector")
    )
    source += "struct Case { long long n, m; std::initializer_list<long long> a, b; "
    source += f"const {'char32_t' if wide else 'char'}* s; }};\n"
    for integer, (space, pieces) in groups.items():
        source += f"namespace {space} {{\n{integer}\n" + "\n".join(pieces) + "\n}\n"
    source += f"""const Case cases[] = {{{", ".join(rows)}}};
        void (*const shows[])(const Case&) = {{{", ".join(calls)}}};
        int main() {{ for (int f, c; std::cin >> f >> c;) shows[f](cases[c]); }}"""
    asked = [
        (f, c) for f, row in enumerate(answers) for c, one in enumerate(row) if one is not None
    ]
    found = run_cpp(source, folder, "".join(f"{f} {c}\n" for f, c in asked)).split()
    for (f, c), text in zip(asked, found, strict=True):
        assert int(text) == answers[f][c], (formulas[f], cases[c])
    assert len(asked) > 10 * len(formulas)


def test_every_feature(tmp_path):
    formulas = list(features())
    assert len(formulas) > 70
    hold(formulas, tmp_path)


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
    (function,) = functions_for([formula], ["number"])
    assert f"using Int = {integer};" in function and f"\n{result} f(" in function


def test_a_guess_holds_on_twelve_heaps_of_a_quintillion(tmp_path):
    rules = tmp_path / "all.py"
    rules.write_text(
        "def moves(a):\n    for i, x in enumerate(a):\n        yield again(x, a[:i] + a[i + 1 :])\n"
    )
    source = output(["guess", rules, "[0..5]*1..4", "--cpp"])
    source += f"#include <iostream>\nint main() {{ std::cout << score({in_cpp(TWELVE, False)}); }}"
    assert run_cpp(source, tmp_path) == str(12 * 10**18)
