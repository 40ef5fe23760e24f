"""What a function is made of: its definition, and the objects that it refers to."""

import __future__

import ast
import builtins
import copy
import dis
import functools
import linecache
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType

from ._language import tr
from ._moves import GIVEN

_FUTURE = __future__.annotations.compiler_flag


class Uncompilable(Exception):
    """Its message completes "... is called back in Python, since"."""


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


@functools.lru_cache(maxsize=1024)
def local_names(code: CodeType) -> frozenset[str]:
    """The local names of the function, and of the functions nested in it."""
    return frozenset(name for one in codes_in(code) for name in one.co_varnames + one.co_cellvars)


@functools.lru_cache(maxsize=1024)
def _global_names(code: CodeType) -> tuple[str, ...]:
    steps = (step for one in codes_in(code) for step in dis.get_instructions(one))
    return tuple(step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))


def references(function: FunctionType) -> dict[str, object]:
    """Its globals and its closure, as they are now. Names that are unbound are left out."""
    found = {}
    for name in _global_names(function.__code__):
        for space in (function.__globals__, vars(builtins), GIVEN):
            if name in space:
                found[name] = space[name]
                break
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            found[name] = cell.cell_contents
        except ValueError:
            continue
    return found


def _compiles_to(statements: list[ast.stmt], code: CodeType) -> bool:
    module = ast.Module(statements, type_ignores=[])
    flags = code.co_flags & _FUTURE | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return code in codes_in(compile(module, code.co_filename, "exec", flags, dont_inherit=True))


def _first_line(node: ast.FunctionDef | ast.Lambda) -> int:
    decorators = node.decorator_list if isinstance(node, ast.FunctionDef) else []
    return min([node.lineno, *(decorator.lineno for decorator in decorators)])


def _find(code: CodeType) -> ast.FunctionDef | ast.Lambda | None:
    """A file may have changed since it was run, so a definition counts only if it compiles to the
    same code. A notebook compiles each statement alone, and a module all of them at once."""
    statements = ast.parse("".join(linecache.getlines(code.co_filename))).body
    found = [
        (statement, node)
        for statement in statements
        for node in ast.walk(statement)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and _first_line(node) == code.co_firstlineno
    ]
    if len(found) > 1:
        raise Uncompilable(tr("it shares its line with another lambda"))
    if found and (_compiles_to([found[0][0]], code) or _compiles_to(statements, code)):
        return found[0][1]
    return None


@functools.lru_cache(maxsize=1024)
def _definition(code: CodeType) -> ast.FunctionDef:
    linecache.checkcache(code.co_filename)
    try:
        with warnings.catch_warnings(action="ignore"):
            node = _find(code)
    except SyntaxError:
        node = None
    if node is None:
        raise Uncompilable(tr("the source of {}() is not available as it was run", code.co_name))
    if isinstance(node, ast.FunctionDef):
        return node
    wrapper = ast.parse("def function(): pass").body[0]
    assert isinstance(wrapper, ast.FunctionDef)
    wrapper.args, wrapper.body = node.args, [ast.Return(node.body)]
    return wrapper


def definition(function: FunctionType) -> ast.FunctionDef:
    """The function's syntax tree, as a copy that the caller may change. Raises Uncompilable."""
    return copy.deepcopy(_definition(function.__code__))
