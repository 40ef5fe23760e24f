"""Writes a game's functions, and all that they refer to, as one rule file."""

import ast
import bisect
import builtins
import collections
import copy
import functools
import heapq
import inspect
import itertools
import math
import operator
from collections.abc import Callable, Mapping
from types import FunctionType, MappingProxyType, ModuleType
from typing import Any, TypeAlias

from . import _core
from ._language import tr
from ._moves import GIVEN, Split
from ._source import Uncompilable, definition, local_names, references

Functions: TypeAlias = Mapping[str, Callable[..., Any]]

# The names that mean something to the solver at the top level of a rule file.
RESERVED = ("moves", "left", "right", "result", "start", "canonical", "MISERE", "SCORING", "LAYOUT")

_CHANGING = {*dir(list), *dir(dict), *dir(set)} - {
    *dir(tuple),
    *dir(frozenset),
    *dir(MappingProxyType),
}
# A rule file may name these, but not call them.
_OUTSIDE = ("input", "open", "exit", "quit")
_CACHED = type(functools.cache(len))
_LIBRARY = {
    id(member): (module.__name__, name)
    for module in (bisect, collections, copy, functools, heapq, itertools, math, operator, builtins)
    for name, member in vars(module).items()
    if callable(member) and not name.startswith("_") and name not in _OUTSIDE
} | {id(member): ("builtins", name) for name, member in GIVEN.items()}


def first_unplain(data: Any, depth: int = 0) -> type | None:
    """The type of the first thing in `data` that a rule file cannot hold, or None."""
    kind = type(data)
    if data is None or kind in (int, bool, str):
        return None
    if kind not in (tuple, list, set, frozenset, dict, Split) or depth > 90:
        return kind
    items = data.items() if kind is dict else data.parts if kind is Split else data
    return next(filter(None, (first_unplain(item, depth + 1) for item in items)), None)


def unwrapped(function: object) -> Any:
    """A decorated game stands for its moves()."""
    return getattr(function, "_moves_function", None) or function


class _Rewriter(ast.NodeTransformer):
    """Renames the globals and closure variables of one function to their names in the rule file."""

    def __init__(self, writer: "_Writer", function: FunctionType) -> None:
        self.writer = writer
        self.outer = references(function)
        self.free = function.__code__.co_freevars
        self.locals = local_names(function.__code__)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.Constant(None)
        return self.generic_visit(node)

    def visit_Nonlocal(self, node: ast.Nonlocal) -> ast.AST:
        if changed := set(node.names) & set(self.free):
            raise Uncompilable(tr("it changes {}, which lies outside it", min(changed)))
        return node

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        if isinstance(node.value, ast.Attribute):  # as a bare name it would capture
            raise Uncompilable(tr("it has {} in a pattern", ast.unparse(node.value)))
        return node

    def _refuse_change(self, target: ast.expr) -> None:
        """Refuse a change to an outer container: compiled code would change only its own copy."""
        while isinstance(target, ast.Subscript):
            target = target.value
        name = target.id if isinstance(target, ast.Name) else ""
        if isinstance(self.outer.get(name), list | dict | set):
            raise Uncompilable(tr("it changes {}, which lies outside it", name))

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        if not isinstance(node.ctx, ast.Load):
            self._refuse_change(node)
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr in _CHANGING:
            self._refuse_change(node.value)
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        module = self.outer.get(owner)
        if not isinstance(module, ModuleType) or owner in self.locals:
            return self.generic_visit(node)
        if not hasattr(module, node.attr) or not isinstance(node.ctx, ast.Load):
            raise Uncompilable(tr("it uses {}.{}", owner, node.attr))
        member = getattr(module, node.attr)
        return ast.Name(self.writer.bind(node.attr, member, self.locals, f"{owner}.{node.attr}"))

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self.outer:
            if node.id not in self.locals:
                raise Uncompilable(tr("{} is not defined", node.id))
            return node
        name = self.writer.bind(node.id, self.outer[node.id], self.locals - {node.id}, node.id)
        if name != node.id and node.id in self.locals:
            raise Uncompilable(tr("it uses the name {} for several things", node.id))
        return ast.Name(name)


class _Writer:
    def __init__(self, parameters: Mapping[str, object]) -> None:
        self.parameters = parameters
        self.bound: dict[str, object] = dict.fromkeys([*RESERVED, *parameters], self)
        self.bound |= {"set": set, "frozenset": frozenset, "range": range, **GIVEN}
        self.constants: list[str] = []
        self.statements: list[str] = []

    def bind(self, wish: str, thing: object, avoid: frozenset[str], shown: str) -> str:
        """Define `thing` in the rule file, and return its name there: `wish`, if that is free."""
        thing = unwrapped(thing)
        names = (wish if number == 1 else f"{wish}_{number}" for number in itertools.count(1))
        name = next(
            one for one in names if one not in avoid and self.bound.get(one, thing) is thing
        )
        if name in self.bound:
            return name
        self.bound[name] = thing
        if id(thing) in _LIBRARY:
            module, own = _LIBRARY[id(thing)]
            if module != "builtins":
                self.statements.append(f"from {module} import {own} as {name}")
            elif own != name:
                self.constants.append(f"{name} = {self.bind(own, thing, frozenset([name]), own)}")
        elif isinstance(thing, _CACHED):
            cache = self.bind("cache", functools.cache, frozenset(), shown)
            self.define(name, thing.__wrapped__, decorator=cache)
        elif isinstance(thing, FunctionType):
            self.define(name, thing)
        elif type(thing) is float:
            maker = self.bind("float", float, frozenset(), shown)
            self.constants.append(f"{name} = {maker}('{thing}')")
        elif kind := None if type(thing) is range else first_unplain(thing):
            what = "class" if isinstance(thing, type) else kind.__name__
            raise Uncompilable(tr("it uses {} ({}), which the rule compiler lacks", shown, what))
        else:
            self.constants.append(
                f"{name} = {repr(thing) if type(thing) is range else _core.write(thing)}"
            )
        return name

    def define(self, name: str, function: object, decorator: str = "") -> None:
        if not isinstance(function, FunctionType):
            raise Uncompilable(
                tr("{} is a {}, and no plain function", name, type(function).__name__)
            )
        node = definition(function)
        if name in RESERVED and (node.args.vararg or node.args.kwarg):
            raise Uncompilable(tr("{}() takes '*' arguments", name))
        node.name, node.decorator_list = name, []
        arguments = node.args
        arguments.defaults, arguments.kw_defaults = [], [None] * len(arguments.kwonlyargs)
        _Rewriter(self, function).visit(node)

        def default(argument: ast.arg, value: object) -> ast.expr:
            if name in RESERVED:
                return ast.Name(argument.arg)
            return ast.Name(self.bind(argument.arg, value, frozenset(), argument.arg))

        values = function.__defaults__ or ()
        last = (arguments.posonlyargs + arguments.args)[::-1][: len(values)][::-1]
        arguments.defaults = list(map(default, last, values))
        by_name = function.__kwdefaults__ or {}
        arguments.kw_defaults = [
            default(one, by_name[one.arg]) if one.arg in by_name else None
            for one in arguments.kwonlyargs
        ]
        node.decorator_list = [ast.Name(decorator)] if decorator else []
        self.statements.append(ast.unparse(node))


def parameters_of(functions: Functions) -> dict[str, list[object]]:
    """The arguments that have defaults, with the default in each function that takes them."""
    defaults = collections.defaultdict(list)
    for function in functions.values():
        for name, parameter in inspect.signature(function).parameters.items():
            if parameter.default is not parameter.empty:
                defaults[name].append(parameter.default)
    return defaults


def rule_text(functions: Functions) -> str:
    """The rule file. It may raise Uncompilable, and the rule compiler may still refuse the text."""
    parameters = {}
    for name, (default, *others) in parameters_of(functions).items():
        default = tuple(default) if type(default) is range else default
        if kind := first_unplain(default):
            raise Uncompilable(tr("the default of {} holds a {}", name, kind.__name__))
        if name in RESERVED or name in GIVEN or any(other != default for other in others):
            raise Uncompilable(tr("it uses the name {} for several things", name))
        parameters[name] = default
    writer = _Writer(parameters)
    for role, function in functions.items():
        writer.define(
            role,
            getattr(function, "__wrapped__", None) if isinstance(function, _CACHED) else function,
        )
    lines = [f"{name} = {_core.write(default)}" for name, default in parameters.items()]
    if writer.constants:  # at the top level they would be parameters
        lines += ["if True:", *(f"    {line}" for line in writer.constants)]
    return "\n".join(lines + writer.statements) + "\n"
