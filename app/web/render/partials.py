"""Templates, and partials that know which values they read, so that most need no rendering."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from jinja2 import Environment, nodes
from markupsafe import Markup

from app.engine.game import AnyGame
from app.folders import TEMPLATES
from app.web.render.jinja import QuickEnvironment

# What a partial may read that can change while a page is open, or between two viewers.
INPUTS = frozenset(
    "view actions mine names waiting result log screen roster viewer whereabouts links plans claims".split()  # noqa: SIM905
) | {"sitting_out"}


def game_values(game: AnyGame, view: object | None) -> dict[str, object]:
    """What a game's templates may read that stays the same all game. `parts` is a released name."""
    components = None if view is None else game.components(view)
    return {"game": game, "components": components, "parts": components}


class Partial:
    """`reads` names its inputs: `view.round` for one field of the view, and `actions` for a whole value."""

    def __init__(self, environment: Environment, path: str) -> None:
        self.name = path.rsplit("/", 1)[-1].removesuffix(".html")
        self.reads = tuple(sorted(set(_inputs_of(environment, path))))
        self._template = environment.get_template(path)
        self._names = sorted({path.partition(".")[0] for path in self.reads})

    def render(self, values: object, constants: Mapping[str, object]) -> str:
        names = {**self._template.globals, **constants}
        for name in self._names:
            names[name] = getattr(values, name, None)
        try:
            return "".join(self._template.root_render_func(self._template.new_context(names, shared=True)))
        except Exception:
            return self._template.environment.handle_exception()  # which points at the template's line


class PartialSet:
    """The partials of one kind of page."""

    def __init__(self, partials: Sequence[Partial]) -> None:
        self.partials = partials
        reads = sorted({path for partial in partials for path in partial.reads})
        self.view_fields = {path: path.removeprefix("view.") for path in reads if path.startswith("view.")}
        self.whole_values = [path for path in reads if "." not in path]
        self.affected_by = lru_cache(maxsize=1024)(self._affected_by)

    def _affected_by(self, changed: tuple[str, ...]) -> Sequence[Partial]:
        return [partial for partial in self.partials if not set(changed).isdisjoint(partial.reads)]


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
        self.environment = QuickEnvironment()
        self.environment.globals.update(shared)
        self.partials = cache(self._partials)
        self.partial_set = cache(self._partial_set)

    def render(self, path: str, values: Mapping[str, object]) -> Markup:
        return Markup(self.environment.get_template(path).render(values))

    def _partials(self, folder: str) -> tuple[Partial, ...]:
        files = sorted((TEMPLATES / folder).glob("*.html"))
        return tuple(Partial(self.environment, f"{folder}/{file.name}") for file in files)

    def _partial_set(self, *folders: str) -> PartialSet:
        return PartialSet([partial for folder in folders for partial in self.partials(folder)])
