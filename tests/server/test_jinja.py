import pytest
from jinja2 import Environment, UndefinedError
from markupsafe import Markup

from app.settings import Settings
from app.web.app import create_app
from app.web.render.jinja import QuickEnvironment

SOURCES = [
    "{{ x }}",
    "{{ x ~ '<' }} {{ [x, x]|join('&') }} {{ (x, 1)|join(' ')|e }}",
    "{% set kept %}<b>{{ x }}</b>{% endset %}{{ kept }} {{ [kept, x]|join }}",
    "{% macro show(it) %}<i>{{ it }}</i>{% endmacro %}{{ show(x) }} {{ show(x) ~ x }}",
    "{% filter upper %}{{ x }}<br>{% endfilter %}",
    "{{ {'it': x}.it }} {{ {'items': x}.items()|list }} {{ x.nothing }}",
    "{{ x if false }} {{ [x, {'real': '<'}]|map(attribute='real')|list }} {{ [x]|selectattr('upper')|list }}",
    "{% for y in [x] %}{{ '<{}'.format(y) }} {{ '{it}'.format(it=y) }} {{ loop.cycle(y) }}{% endfor %}",
]


@pytest.mark.parametrize("source", SOURCES)
def test_our_shortcuts_render_what_jinja_would(source):
    for x in ("plain", "<a href='x'>&\"", Markup("<b>"), 7, True, 1.5, None, ["<"]):
        plain = Environment(autoescape=True).from_string(source).render(x=x)
        assert QuickEnvironment().from_string(source).render(x=x) == plain


def test_a_remembered_macro_tells_markup_from_text():
    source = "{% macro show(it) %}<i>{{ it }}</i>{% endmacro %}{% set show = show|remembered %}"
    source += "{% for it in items %}{{ show(it) }}{% endfor %}"
    shown = QuickEnvironment().from_string(source).render(items=["<", Markup("<"), "<", 1, True])
    assert shown == "<i>&lt;</i><i><</i><i>&lt;</i><i>1</i><i>True</i>"


@pytest.mark.parametrize(
    "source", ["{{ misspelt }}", "{{ limits.misspelt }}", "{% if misspelt %}{% endif %}"]
)
def test_an_undefined_name_fails_in_a_test_server_and_is_blank_for_players(server, source):
    with pytest.raises(UndefinedError, match="misspelt"):
        server.site.templates.environment.from_string(source).render()
    assert create_app(Settings()).state.site.templates.environment.from_string(source).render() == ""
