import json
from html.parser import HTMLParser

from app.web.render.jinja import QuickEnvironment


def test_any_text_reaches_a_script_whole_and_adds_no_markup():
    value = {"name": """'><b a="1">&amp; ’ \\ </div>""", "places": ["d1", 84]}
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(dict(attributes))
    parser.feed(QuickEnvironment().from_string("<div {{ value | script_data }}></div>").render(value=value))
    assert [{name: json.loads(text) for name, text in tag.items()} for tag in tags] == [{"data-json": value}]
