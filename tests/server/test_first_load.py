"""What a page makes a browser fetch, and in which order."""

import re
from urllib.parse import urljoin

import pytest

from tests.client import camp
from tests.serving import Server


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('first-load')}/db") as server:
        table = camp(server)
        cookie = {"cookie": f"friday_token={table['Ann'].token}"}
        yield server.http, server.http.get(f"/t/{table.id}", headers=cookie).raise_for_status().text


def test_the_page_names_every_module_so_that_none_waits_for_its_importer(visit):
    http, page = visit
    named = set(re.findall(r'"(/static/[^"]+\.js)"', page))
    imported = {
        urljoin(address, path)
        for address in named
        for path in re.findall(
            r'^(?:import|export .* from|import .* from) "(.+)";', http.get(address).text, re.M
        )
    }
    assert len(imported) > 30
    assert imported <= named


def test_the_board_is_asked_for_before_the_games_scripts_and_the_fonts_after_everything(visit):
    http, page = visit
    addresses = re.findall(r'"(/static/[^"#]+)', page)
    first = [
        next(n for n, a in enumerate(addresses) if part in a) for part in ("/camp-", "/main.js", "/fonts.css")
    ]
    assert first == sorted(first)
    assert first[-1] == len(addresses) - 1
    fonts = re.findall(r'url\("(.+?)"\)', http.get(addresses[-1]).text)
    assert [http.get(urljoin(addresses[-1], font)).status_code for font in fonts] == [200] * 4
