"""The man page and the shell completion."""

import re
import shutil
import subprocess

import pytest
from program import PROGRAM, error, output

VERBS = output(["completion", "bash", "--", ""]).split()


def test_the_verbs_are_those_of_the_help():
    assert re.findall(r"^  ([a-z]+)  ", output("--help"), re.MULTILINE) == VERBS


def test_the_manual_has_every_option_and_no_fault_of_roff():
    shown = subprocess.run(
        ["groff", "-man", "-ww", "-Tascii", "-P-cbou"],
        input=output("manual"),
        capture_output=True,
        text=True,
    )
    assert (shown.returncode, shown.stderr) == (0, "")
    for verb in VERBS:
        section = re.search(rf"^   {verb}\n((?: {{4,}}.*\n|\n)*)", shown.stdout, re.MULTILINE)[1]
        options = re.findall(r"^  (?:-\w,)? *(--[a-z-]+)", output([verb, "--help"]), re.MULTILINE)
        assert [option for option in options if option not in section] == ["--help"]


TYPED = {
    "so": ["solve"],
    "solve dom": ["domineering"],
    "judge cses17": ["cses1730", "cses1729"],
    "solve nim 3 --mis": ["--misere"],
    "solve nim 3 --first r": ["right"],
    "solve nim 3 --print outcome,gr": ["outcome,grundy"],
    "period 0.77 --print pre": ["preperiod"],
    "solve bash 7 -p m": ["m="],
}

# Each script loads the completion, and prints what it offers for a line.
SCRIPTS = {
    "bash": 'eval "$("$0" completion bash)"; read -ra COMP_WORDS <<< "bouton $1"; '
    'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _bouton "$0"; echo "${COMPREPLY[@]}"',
    "zsh": "compdef() {}; compadd() { shift ${@[(i)--]}; (($#)) && print -r -- $@ }; "
    'eval "$("$0" completion zsh)"; words=("$0" ${=1}); CURRENT=$#words; _bouton',
    "fish": '$argv[1] completion fish | source; complete -C "$argv[1] $argv[2]"',
}


@pytest.mark.parametrize("line", TYPED)
@pytest.mark.parametrize("shell", SCRIPTS)
def test_a_shell_completes(shell, line, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    words = [shell, "-c", SCRIPTS[shell], PROGRAM, line]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert sorted(done.stdout.split()) == sorted(TYPED[line]), done.stderr


def test_an_unknown_shell():
    assert "expected bash, zsh or fish, found 'csh'" in error("completion csh")
