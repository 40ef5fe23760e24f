"""Does the main jobs with an installed wheel, far from the checkout and with no compiler."""

import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import bouton

NIM = """
def moves(a, b):
    for k in range(a):
        yield k, b
    for k in range(b):
        yield a, k
"""


def output(command):
    return subprocess.check_output(command.split(), encoding="utf-8")


@bouton.game
def moves(n):
    yield from (n - k for k in (1, 2, 3) if k <= n)


package = Path(bouton.__file__).parent
assert package.is_relative_to(sys.prefix)
assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
assert bouton.solve("nim", 3, 4, 5).grundy == 2
assert str(bouton.value("^") + bouton.value("*")) == "^*"
assert moves.compiled and bouton.table(moves, range(6)).values.tolist() == [0, 1, 2, 3, 0, 1]
assert output("bouton solve nim 7 14 --print grundy") == "9\n"
assert bouton.guess(moves, range(40), target="grundy").status.startswith("proved")
Path("nim.py").write_text(NIM)
assert output("bouton solve nim.py 30 41 --print grundy") == "55\n"
assert (
    output("bouton prove nim.py 0.. 0.. --for grundy --print verdict,formula") == "proved\ta ^ b\n"
)
assert "先手必胜" in output("bouton solve nim.py 3 4 --lang zh")
with subprocess.Popen(
    ["bouton", "serve", "--no-open", "--port", "0"], stdout=subprocess.PIPE
) as server:
    try:
        assert b"app.js" in urlopen(server.stdout.readline().split()[-1].decode()).read()
    finally:
        server.kill()
assert bouton.__version__ in output("bouton --version")
output("bouton-sweep run 0.77..0.77 --ask period --workers 1 --into a.sqlite")
assert "0.77,solved,71,12,0," in output("bouton-sweep export a.sqlite")
print("wheel: the package and its commands work")
