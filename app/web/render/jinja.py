"""Jinja, without the few costs that every move would pay. What it renders is the same."""

import re
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import lru_cache
from types import BuiltinMethodType, CodeType
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template, Undefined, pass_eval_context
from jinja2.filters import sync_do_join
from jinja2.nodes import EvalContext
from jinja2.runtime import Context
from markupsafe import Markup, escape

from app.engine.narration import listed
from app.folders import TEMPLATES
from app.tables.model.pace import duration
from app.web.render.script_data import script_data

_DICT_ATTRIBUTES = frozenset(dir(dict))
_PLAIN = frozenset({str, int})
_needs_escaping = re.compile("[&<>\"']").search


def _escaped(value: object) -> str:
    """`escape` for text that is only written out, and so need not be wrapped as Markup."""
    if type(value) is Markup or (type(value) is str and not _needs_escaping(value)):
        return value
    return str(value) if type(value) in (int, Undefined) else escape(value)


def _remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For a macro whose text follows from its arguments alone. They must be hashable."""
    return lru_cache(maxsize=1024, typed=True)(macro)


def _looked_up(keys: Iterable[object], table: Mapping[object, object]) -> list[object]:
    return [table[key] for key in keys]


_TAKE_NO_CONTEXT = (BuiltinMethodType, type(_remembered(Markup)))


class _Context(Context):
    def call(self, called: Any, /, *given: Any, _loop_vars: object = None, **named: Any) -> Any:
        if type(called) in _TAKE_NO_CONTEXT and not named:
            return called(*given)
        return super().call(called, *given, _loop_vars=_loop_vars, **named)


@pass_eval_context
def _join(context: EvalContext, items: Any, d: str = "", attribute: str | None = None) -> str:
    if (
        type(items) in (list, tuple)
        and type(d) is str
        and not attribute
        and _PLAIN.issuperset(map(type, items))
    ):
        return d.join(map(str, items))
    return sync_do_join(context, items, d, attribute)


class _Template(Template):
    @classmethod
    def from_code(cls, environment: Environment, code: CodeType, *more: Any, **named: Any) -> Template:
        template = super().from_code(environment, code, *more, **named)
        template.root_render_func.__globals__["escape"] = _escaped
        return template


class QuickEnvironment(Environment):
    template_class = _Template
    context_class = _Context

    def __init__(self) -> None:
        loader = FileSystemLoader(TEMPLATES)
        super().__init__(
            loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
        )
        self.filters |= {
            "duration": duration,
            "join": _join,
            "listed": listed,
            "looked_up": _looked_up,
            "remembered": _remembered,
            "script_data": script_data,
        }

    def getattr(self, obj: Any, attribute: str) -> Any:
        # Jinja would raise and catch an error for each key of each dict.
        if type(obj) is dict and attribute in obj and attribute not in _DICT_ATTRIBUTES:
            return obj[attribute]
        try:
            return getattr(obj, attribute)
        except AttributeError:
            return super().getattr(obj, attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        # Likewise for each object that `map` or `selectattr` looks at.
        if type(argument) is str and not hasattr(obj, "__getitem__") and hasattr(obj, argument):
            return getattr(obj, argument)
        return super().getitem(obj, argument)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's ChainMap would be walked at each render and each import.
        return {**self.globals, **(d or {})}
