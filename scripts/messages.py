"""Holds the catalogues in po/ against the messages in the code. docs/architecture.md has the rules.

messages.py            lists what is wrong, and fails if anything is
messages.py --update   first adds the new messages to po/zh_CN.po, and drops those that are gone
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polib

ROOT = Path(__file__).resolve().parent.parent
STRING = r'"(?:\\.|[^"\\\n])*"'
TOKEN = re.compile(
    rf"""//[^\n]*|/\*.*?\*/|^\#include[^\n]*|\d[\w']*|'(?:\\.|[^'\\\n])*'
    |(?P<text>R"(?P<mark>\w*)\((?P<raw>.*?)\)(?P=mark)"|{STRING}(?:\s*{STRING})*)
    |(?P<other>[\w:]+|\S)""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
MARKS = {"tr", "tr_later", "input_error"}
# Three words in a row are taken for a message, unless they are in a file that writes code, are a
# list with a space at each end, are meant for a programmer, or have "not a message" on their line.
PROSE = re.compile(r"(?<![\w-])[A-Za-z][a-z']* [a-z']+ [a-z']{2,}(?![\w(\[])")
# So is a single word that is handed to a message.
WORD = re.compile(r"(?<![\w-])[a-z]{3,}")
CODE = re.compile(
    r"\bfor \S+(, \S+)? in |\bif .* else\b|long long|^ .* $|^[A-Z ]{6}|^(import|def|bouton) |^[(.]"
)
WRITES_CODE = re.compile(
    r"rules/(library/|native/abi|translator/twins|symmetry/|syntax/lexer)|logic/automata/"
    r"|programs/(cpp_helpers|python_)|formula_library|symbolic_proof|cli/completion|_callback"
)
FOR_PROGRAMMERS = {"std::logic_error", "static_assert"}


class Message(NamedTuple):
    context: str
    text: str


class Found(NamedTuple):
    file: str
    message: Message
    is_marked: bool
    is_argument: bool = False


def rest_of_line(token: re.Match[str]) -> str:
    return token.string[token.end() : token.string.find("\n", token.end())]


def in_braced_code(path: Path) -> Iterator[Found]:
    """The strings of C++ or TypeScript."""
    name = path.relative_to(ROOT).as_posix()
    calls: list[str] = []
    before = [""] * 4
    for token in TOKEN.finditer(path.read_text()):
        if token["text"]:
            text = token["raw"] or ast.literal_eval(f"({token['text']})")
            call = calls[-1] if calls else ""
            context = {"counted": "count", "tr_as": before[-2]}.get(call, "")
            is_last = before[-1] == "," and call in ("counted", "tr_as")
            is_marked = is_last or (before[-1] == "(" and call in MARKS)
            is_exempt = (
                call in FOR_PROGRAMMERS or token["raw"] or "not a message" in rest_of_line(token)
            )
            if is_marked or not is_exempt:
                message = Message("web" if path.suffix == ".ts" else context, text)
                is_compared = before[-1] == "="
                yield Found(name, message, is_marked, call in MARKS and not is_compared)
            before.append(text)
        elif word := token["other"]:
            if word in "([{":
                calls.append(before[-1] if word == "(" else "")
            elif word in ")]}" and calls:
                calls.pop()
            before.append(word)


def in_python(path: Path) -> Iterator[Found]:
    for node in ast.walk(ast.parse(path.read_text())):
        if not isinstance(node, ast.Call):
            continue
        name = ast.unparse(node.func)
        for part in node.args[:1] if name == "tr" or name.endswith("Error") else []:
            for piece in part.values if isinstance(part, ast.JoinedStr) else [part]:
                if isinstance(piece, ast.Constant) and isinstance(piece.value, str):
                    yield Found(
                        path.relative_to(ROOT).as_posix(), Message("", piece.value), name == "tr"
                    )


def about_example(path: Path) -> Found:
    """The page shows its opening comment."""
    head = path.read_text().split("\n\n")[0]
    lines = re.findall(r"^# (?!Shows:| +bouton )(.*)", head, re.MULTILINE)
    return Found(path.relative_to(ROOT).as_posix(), Message("web", " ".join(lines)), True)


def strings() -> Iterator[Found]:
    for pattern in ("src/**/*.[ch]pp", "python/binding/*.[ch]pp", "web/src/**/*.ts"):
        for path in sorted(ROOT.glob(pattern)):
            yield from in_braced_code(path)
    for path in sorted(ROOT.glob("python/bouton/**/*.py")):
        yield from in_python(path)
    examples = [*sorted(ROOT.glob("examples/rules/*.py")), ROOT / "examples/boards/connect_four.py"]
    yield from map(about_example, examples)


def places_in(text: str) -> set[int]:
    """The numbers of the arguments that a message uses."""
    numbers = re.findall(r"\{(\d*)(?::[^{}]*)?\}", text.replace("{{", ""))
    return {int(number or turn) for turn, number in enumerate(numbers)}


def faults_of(name: str, messages: dict[Message, str], is_whole: bool) -> Iterator[str]:
    """A message in the context "page" is another wording of one that has no context."""
    entries = {
        Message(one.msgctxt or "", one.msgid): one for one in polib.pofile(ROOT / "po" / name)
    }
    for message, entry in entries.items():
        places = {0} if message.context == "count" else places_in(message.text)
        if (Message("", message.text) if message.context == "page" else message) not in messages:
            yield f"po/{name}: no code says {message.text!r}"
        elif not entry.translated():
            yield f"po/{name}: {message.text!r} has no translation"
        elif not places_in(entry.msgstr) <= places or (
            "{}" in entry.msgstr and re.search(r"\{\d", entry.msgstr)
        ):
            yield f"po/{name}: the braces of {entry.msgstr!r} do not fit {message.text!r}"
    for message, file in messages.items():
        if is_whole and message not in entries:
            yield f"{file}: po/{name} lacks {message.text!r}. Run scripts/messages.py --update"


def update(messages: dict[Message, str]) -> None:
    catalogue = polib.pofile(ROOT / "po/zh_CN.po", wrapwidth=100)
    old = {Message(one.msgctxt or "", one.msgid): one.msgstr for one in catalogue}
    catalogue.clear()
    for message, file in messages.items():
        for_page = Message("page", message.text)
        for own in [message, for_page] if not message.context and for_page in old else [message]:
            entry = polib.POEntry(msgctxt=own.context or None, msgid=own.text)
            entry.msgstr, entry.occurrences = old.get(own, ""), [(file, "")]
            catalogue.append(entry)
    catalogue.save()


def main() -> int:
    found = list(strings())
    messages: dict[Message, str] = {}
    faults = []
    for file, message, is_marked, is_argument in found:
        is_code = CODE.search(message.text) or WRITES_CODE.search(file)
        if is_marked:
            messages.setdefault(message, file)
        elif (is_argument and WORD.search(message.text)) or (
            PROSE.search(message.text) and not is_code
        ):
            faults.append(f"{file}: {message.text!r} does not go through tr()")
    if sys.argv[1:] == ["--update"]:
        update(messages)
    faults += [*faults_of("zh_CN.po", messages, True), *faults_of("en.po", messages, False)]
    print("\n".join(faults) or f"All {len(messages)} messages are translated.")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
