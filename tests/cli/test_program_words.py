"""--program is split as a shell splits it."""

import shlex
import subprocess
import sys

import pytest
from program import output


@pytest.mark.parametrize(
    "words",
    [
        r"a\ b c\\d \"e\" \'",
        r"""'a\b' "c\d" "e\"f" "g\\h" "\$i" """,
        "a\tb  '' x''y \"it's\" 'say \"no\"'",
        'a\\\nb "c\\\nd" \\\n e',
    ],
)
def test_a_program_gets_the_words_that_a_shell_would_give_it(words, tmp_path):
    note = f"open({str(tmp_path / 'words')!r}, 'w').write(repr(sys.argv[1:]))"
    (tmp_path / "echo.py").write_text(f"import sys\n{note}\nprint('Yes')")
    command = f"{shlex.join([sys.executable, '-S', str(tmp_path / 'echo.py')])} {words}"
    subprocess.run(["sh", "-c", command], check=True, capture_output=True)
    expected = (tmp_path / "words").read_text()
    (tmp_path / "words").unlink()
    output(["check", "nim", "1", "--layout", "n -> Yes No", "--program", command])
    assert (tmp_path / "words").read_text() == expected
