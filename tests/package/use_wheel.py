"""Does the main jobs with an installed wheel, far from the checkout."""

import subprocess
import sys
from pathlib import Path

import bouton


def output(command):
    return subprocess.check_output(command.split(), text=True)


@bouton.game
def moves(n):
    yield from (n - k for k in (1, 2, 3) if k <= n)


package = Path(bouton.__file__).parent
assert package.is_relative_to(sys.prefix)
assert (package / "py.typed").exists() and (package / "_core.pyi").exists()
assert bouton.solve("nim", 3, 4, 5).grundy == 2
assert str(bouton.value("^") + bouton.value("*")) == "^*"
assert moves.compiled and bouton.table(moves, range(6)).values.tolist() == [0, 1, 2, 3, 0, 1]
assert output(f"{sys.prefix}/bin/bouton solve nim 7 14 --print grundy") == "9\n"
assert bouton.__version__ in output("bouton --version")
output("bouton-sweep run 0.77..0.77 --ask period --workers 1 --into a.sqlite")
assert "0.77,solved,71,12,0," in output("bouton-sweep export a.sqlite")
print("wheel: the package and its commands work")
