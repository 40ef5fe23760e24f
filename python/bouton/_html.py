"""The pieces of what a notebook shows. Each function escapes the text that it is given."""

from collections.abc import Iterable
from html import escape


def element(tag: str, text: object, style: str = "text-align:left") -> str:
    return f'<{tag} style="{style}">{escape(str(text))}</{tag}>'


def paragraph(text: str) -> str:
    return element("p", text) if text else ""


def strong(text: str) -> str:
    return element("p", text, "font-weight:bold") if text else ""


def grid(rows: Iterable[Iterable[object]], headings: Iterable[str] = ()) -> str:
    lines = [[element("th", heading) for heading in headings]]
    lines += [[element("td", cell) for cell in row] for row in rows]
    body = "".join(f"<tr>{''.join(line)}</tr>" for line in lines if line)
    return f'<table style="margin-left:0">{body}</table>' if body else ""


def block(*pieces: str) -> str:
    # The classes keep a notebook from typesetting whatever lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(pieces)}</div>'
