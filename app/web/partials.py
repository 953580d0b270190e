"""Jinja templates, and partials that know which values they read, so that most need no rendering."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from operator import attrgetter
from typing import Any

from jinja2 import Environment, FileSystemLoader, nodes
from markupsafe import Markup

from app.folders import TEMPLATES

# What a partial may read that can change while a page is open, or between two viewers.
INPUTS = frozenset(
    "view actions mine names waiting result log screen roster viewer whereabouts links".split()  # noqa: SIM905
)


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        # Jinja would try the attribute first, and raise and catch an error for each key of each dict.
        if type(obj) is dict and attribute in obj and not hasattr(dict, attribute):
            return obj[attribute]
        return super().getattr(obj, attribute)


class Partial:
    def __init__(self, environment: Environment, path: str) -> None:
        self.name = path.rsplit("/", 1)[-1].removesuffix(".html")
        self._template = environment.get_template(path)
        self._paths = sorted(set(_inputs_of(environment, path)))
        self._names = sorted({path.partition(".")[0] for path in self._paths})
        self._read: Callable[[object], object] = attrgetter(*self._paths) if self._paths else lambda _: ()
        self.reads_links = "links" in self._names

    def inputs(self, values: object) -> object:
        """Everything that it would read from `values`. Equal inputs give equal text."""
        try:
            return self._read(values)
        except AttributeError:  # some viewers' views lack a field
            self._read = self._read_leniently
            return self._read(values)

    def render(self, values: object, constants: Mapping[str, object]) -> Markup:
        return Markup(
            self._template.render(constants, **{name: getattr(values, name, None) for name in self._names})
        )

    def _read_leniently(self, values: object) -> object:
        pairs = (path.partition(".") for path in self._paths)
        return [
            getattr(getattr(values, name), field, ...) if field else getattr(values, name)
            for name, _, field in pairs
        ]


def _inputs_of(environment: Environment, path: str) -> Iterator[str]:
    """`view.round` for a value read only through its fields, and plain `view` for one passed on whole."""

    def walk(node: nodes.Node) -> Iterator[str]:
        if isinstance(node, nodes.Getattr) and isinstance(node.node, nodes.Name) and node.node.name == "view":
            yield f"view.{node.attr}"
            return
        if isinstance(node, nodes.Name) and node.name in INPUTS and node.ctx == "load":
            yield node.name
        if isinstance(node, nodes.Include | nodes.Import | nodes.FromImport | nodes.Extends) and getattr(
            node, "with_context", True
        ):
            named = node.template
            yield from _inputs_of(environment, named.value) if isinstance(named, nodes.Const) else INPUTS
        for child in node.iter_child_nodes():
            yield from walk(child)

    return walk(environment.parse((TEMPLATES / path).read_text(encoding="utf-8")))


class Templates:
    def __init__(self, **shared: object) -> None:
        self._environment = _Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(shared)
        self.partials = cache(self._partials)

    def render(self, path: str, values: Mapping[str, object]) -> Markup:
        return Markup(self._environment.get_template(path).render(values))

    def _partials(self, folder: str) -> tuple[Partial, ...]:
        files = sorted((TEMPLATES / folder).glob("*.html"))
        return tuple(Partial(self._environment, f"{folder}/{file.name}") for file in files)
