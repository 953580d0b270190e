import pytest
from jinja2 import Environment
from markupsafe import Markup

from app.web.jinja import QuickEnvironment

SOURCES = [
    "{{ x }}",
    "{{ x ~ '<' }} {{ [x, x]|join('&') }} {{ (x, 1)|join(' ')|e }}",
    "{% set kept %}<b>{{ x }}</b>{% endset %}{{ kept }} {{ [kept, x]|join }}",
    "{% macro show(it) %}<i>{{ it }}</i>{% endmacro %}{{ show(x) }} {{ show(x) ~ x }}",
    "{% filter upper %}{{ x }}<br>{% endfilter %}",
    "{{ {'it': x}.it }} {{ {'items': x}.items()|list }} {{ x.nothing }}",
]


@pytest.mark.parametrize("source", SOURCES)
def test_our_shortcuts_render_what_jinja_would(source):
    for x in ("plain", "<a href='x'>&\"", Markup("<b>"), 7, True, 1.5, None, ["<"]):
        plain = Environment(autoescape=True).from_string(source).render(x=x)
        assert QuickEnvironment().from_string(source).render(x=x) == plain
