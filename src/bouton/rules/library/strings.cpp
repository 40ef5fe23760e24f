// The methods of strings, and their three ways of formatting.
#include "bouton/rules/library/library.hpp"

namespace bouton::rules {

constexpr std::string_view strings_text = R"python(
def str__rfind(self, part, start=None, end=None):
    if start is not None and start > len(self): return -1
    first = 0 if start is None else len(self[:start])
    for i in range(len(self[:end]) - len(part), first - 1, -1):
        if self[i:i + len(part)] == part: return i
    return -1
def str__index(self, part, *bounds):
    at = self.find(part, *bounds)
    if at < 0: raise ValueError("the substring is not there.")
    return at
def str__rindex(self, part, *bounds):
    at = self.rfind(part, *bounds)
    if at < 0: raise ValueError("the substring is not there.")
    return at
def str__count(self, part, start=None, end=None):
    if start is not None and len(self[:start]) + (start > len(self)) > len(self[:end]): return 0
    text = self[start:end]
    found, at = 0, text.find(part)
    while at >= 0: found, at = found + 1, text.find(part, at + max(len(part), 1))
    return found
def str__replace(self, old, new, count=-1):
    text, done, at = "", 0, self.find(old)
    while at >= 0 and count != 0:
        text, done, count = text + self[done:at] + new, at + len(old), count - 1
        at = self.find(old, at + max(len(old), 1))
    return text + self[done:]
def _has_end(self, end, start, stop, front):
    if isinstance(end, tuple): return any([_has_one_end(self, one, start, stop, front) for one in end])
    return _has_one_end(self, end, start, stop, front)
def _has_one_end(self, end, start, stop, front):
    if start is not None and len(self[:start]) + (start > len(self)) > len(self[:stop]): return False
    text = self[start:stop]
    return len(end) <= len(text) and (text[:len(end)] if front else text[len(text) - len(end):]) == end
def str__startswith(self, prefix, start=None, end=None): return _has_end(self, prefix, start, end, True)
def str__endswith(self, suffix, start=None, end=None): return _has_end(self, suffix, start, end, False)
def str__removeprefix(self, prefix): return self[len(prefix):] if self.startswith(prefix) else self
def str__removesuffix(self, suffix): return self[:len(self) - len(suffix)] if self.endswith(suffix) else self
_LINE_ENDS = "\n\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_BLANKS = " \t" + _LINE_ENDS + "\x1f\xa0\u1680\u202f\u205f\u3000" + "".join([chr(code) for code in range(0x2000, 0x200b)])
def str__lstrip(self, chars=None):
    at = 0
    while at < len(self) and self[at] in (_BLANKS if chars is None else chars): at += 1
    return self[at:]
def str__rstrip(self, chars=None): return self[::-1].lstrip(chars)[::-1]
def str__strip(self, chars=None): return self.lstrip(chars).rstrip(chars)
def str__split(self, sep=None, maxsplit=-1):
    parts, at = [], 0
    if sep is None:
        while True:
            while at < len(self) and self[at] in _BLANKS: at += 1
            if at == len(self): return parts
            end = len(self) if len(parts) == maxsplit else at
            while end < len(self) and self[end] not in _BLANKS: end += 1
            parts.append(self[at:end])
            at = end
    else:
        if sep == "": raise ValueError("the separator cannot be empty.")
        while len(parts) != maxsplit and (end := self.find(sep, at)) >= 0:
            parts.append(self[at:end])
            at = end + len(sep)
        return parts + [self[at:]]
def str__rsplit(self, sep=None, maxsplit=-1):
    return [part[::-1] for part in self[::-1].split(sep and sep[::-1], maxsplit)][::-1]
def str__splitlines(self, keepends=False):
    lines, at = [], 0
    while at < len(self):
        end = at
        while end < len(self) and self[end] not in _LINE_ENDS: end += 1
        after = end + 1 + (self[end:end + 2] == "\r\n")
        lines.append(self[at:after if keepends else end])
        at = after
    return lines
def str__partition(self, sep):
    parts = self.split(sep, 1)
    return (parts[0], sep, parts[1]) if len(parts) == 2 else (self, "", "")
def str__rpartition(self, sep):
    parts = self.rsplit(sep, 1)
    return (parts[0], sep, parts[1]) if len(parts) == 2 else ("", "", self)
def _ascii(text):
    assert all([ch < "\x7f" for ch in text]), "rule files know the case and kind of ASCII characters only."
    return text
def _recased(text, up, down):
    return "".join([chr(ord(ch) ^ 32) if up and "a" <= ch <= "z" or down and "A" <= ch <= "Z" else ch for ch in _ascii(text)])
def str__upper(self): return _recased(self, True, False)
def str__lower(self): return _recased(self, False, True)
str__casefold = str__lower
def str__isascii(self): return all([ch < "\x80" for ch in self])
def str__swapcase(self): return _recased(self, True, True)
def str__capitalize(self): return self[:1].upper() + self[1:].lower()
def str__title(self): return "".join(ch.lower() if self[i - 1:i].isalpha() else ch.upper() for i, ch in enumerate(self))
def str__isdigit(self): return self != "" and all(["0" <= ch <= "9" for ch in _ascii(self)])
str__isdecimal = str__isnumeric = str__isdigit
def str__isalpha(self): return self != "" and all(["a" <= ch <= "z" for ch in self.lower()])
def str__isalnum(self): return self != "" and all([ch.isdigit() or ch.isalpha() for ch in self])
def str__isspace(self): return self != "" and self.lstrip() == ""
def str__isupper(self): return self == self.upper() != self.lower()
def str__islower(self): return self == self.lower() != self.upper()
def str__ljust(self, width, fill=" "): return self + fill * (width - len(self))
def str__rjust(self, width, fill=" "): return fill * (width - len(self)) + self
def str__center(self, width, fill=" "):
    gap = width - len(self)
    return (fill * (gap // 2 + (gap & width & 1)) + self).ljust(width, fill) if gap > 0 else self
def str__zfill(self, width):
    sign = 1 if self[:1] in ("+", "-") else 0
    return self[:sign] + self[sign:].rjust(width - sign, "0")
def str__maketrans(old, new=None, gone=""):
    if new is None: return {ord(key) if isinstance(key, str) else key: to for key, to in old.items()}
    return {**{ord(a): ord(b) for a, b in zip(old, new, strict=True)}, **{ord(ch): None for ch in gone}}
def str__translate(self, table):
    return "".join(chr(to) if isinstance(to, int) else to or "" for to in (table.get(ord(ch), ch) for ch in self))

def _real_text(size, precision, kind):
    if kind == "%": return _real_digits(size * 100, int(precision or "6"), "f") + "%"
    assert kind or not precision, "in a rule file, a precision needs one of the letters e, f and g."
    text = _real_digits(size, int(precision or "6"), kind.lower()) if kind else str(size)
    return text.upper() if kind.isupper() else text
def format(value, spec=""):
    if not spec: return str(value)
    rest, fill, align, sign, prefix, width, precision = spec, "", "", "", "", "", ""
    if rest[1:2] in ("<", ">", "^", "="): fill, rest = rest[0], rest[1:]
    if rest[:1] in ("<", ">", "^", "="): align, rest = rest[0], rest[1:]
    if rest[:1] in ("+", "-", " "): sign, rest = rest[0].strip("-"), rest[1:]
    if rest[:1] == "#": prefix, rest = "#", rest[1:]
    while rest[:1].isdigit(): width, rest = width + rest[0], rest[1:]
    if rest[:1] == ".":
        while rest[1:2].isdigit(): precision, rest = precision + rest[1], rest[0] + rest[2:]
        rest = rest[1:] if precision else rest
    if width[:1] == "0": fill, align = fill or "0", align or ("<" if isinstance(value, str) else "=")
    if isinstance(value, str) and rest in ("", "s"):
        text, align = value[:int(precision)] if precision else value, align or "<"
    elif isinstance(value, (int, float)) and not prefix and (rest in tuple("eEfFgG%") or not rest and isinstance(value, float)):
        sign, text = "-" if str(value)[0] == "-" else sign, _real_text(abs(float(value)), precision, rest)
    else:
        assert isinstance(value, int) and not precision and rest in ("", "d", "b", "o", "x", "X"), "rule files have no format " + repr(spec) + " for this value."
        text = {"b": bin, "o": oct, "x": hex, "X": hex}.get(rest, lambda n: "  " + str(n))(abs(value))
        text = text.upper() if rest == "X" else text
        sign, text = ("-" if value < 0 else sign) + (text[:2].strip() if prefix else ""), text[2:]
    gap, fill = max(0, int(width or "0") - len(sign + text)), fill or " "
    if align == "=": return sign + fill * gap + text
    before = {"<": 0, "^": gap // 2}.get(align, gap)
    return fill * before + sign + text + fill * (gap - before)
def str__format(self, *values, **named):
    text, at, automatic = "", 0, iter(range(len(self)))
    while at < len(self):
        if self[at] == "{" and self[at:at + 2] != "{{":
            end = self.index("}", at)
            while self.count("{", at, end) > self.count("}", at, end + 1): end = self.index("}", end + 1)
            name, _, spec = self[at + 1:end].partition(":")
            name, _, conversion = name.partition("!")
            assert "." not in name and "[" not in name, "in a rule file, write an f-string for this."
            value = values[next(automatic)] if not name else values[int(name)] if name.isdigit() else named[name]
            while "{}" in spec: spec = spec.replace("{}", str(values[next(automatic)]), 1)
            value = repr(value) if conversion == "r" else str(value) if conversion else value
            text, at = text + format(value, spec.format(*values, **named)), end + 1
        else:
            text, at = text + self[at], at + 1 + (self[at:at + 2] in ("{{", "}}"))
    return text
def str___operate(self, op, other, in_place):
    values, text, at = list(other if isinstance(other, tuple) else [other]), "", 0
    while (mark := self.find("%", at)) >= 0:
        end = len(self) - len(self[mark + 1:].lstrip("-+ #.0123456789"))
        spec, kind, text, at = self[mark + 1:end], self[end:end + 1], text + self[at:mark], end + 1
        if kind == "%":
            text += "%"
            continue
        assert values and kind in tuple("dioxXsreEfFgG"), "the values do not fit the format."
        width = spec.lstrip("-+ #0")
        flags, value = spec[:len(spec) - len(width)], values.pop(0)
        if kind in "sr":
            text += format(str(value) if kind == "s" else repr(value), ("<" if "-" in flags else ">") + width)
        else:
            flags = ("<" if "-" in flags else "") + ("+" if "+" in flags else " " * (" " in flags)) + "#" * ("#" in flags) + "0" * ("0" in flags and "-" not in flags)
            text += format(int(+value) if kind in "di" else +value, flags + width + kind.replace("i", "d"))
    assert not values, "the values do not fit the format."
    return text + self[at:]
)python";

std::string_view strings_source() { return strings_text; }

}  // namespace bouton::rules
