"""The pictures are plain files, so these hold them to the box."""

import re
from pathlib import Path

from tests.final_girl.position import BOX

ROOT = Path(__file__).parents[2]


def test_the_village_is_drawn_with_each_space_in_its_place_and_a_road_for_each_link():
    picture, spaces = (ROOT / "static/final_girl/village.svg").read_text(), BOX.location.spaces.values()
    drawn = re.findall(r'<g id="(\w+)" transform="translate\((\d+) (\d+)\)"', picture)
    assert set(drawn) == {(space.id, str(space.x), str(space.y)) for space in spaces}
    links = {(space.id, link) for space in spaces for link in space.links if space.id < link}
    assert set(re.findall(r'id="road-(\w+)-(\w+)"', picture)) == links


def test_each_girl_figure_and_item_has_a_picture():
    drawn = set(re.findall(r'id="fg-([\w-]+)"', (ROOT / "templates/final_girl/sprite.html").read_text()))
    figures = [card.id for card in BOX.cards.values() if card.figure]
    assert {*BOX.girls, *figures, *(f"item-{item}" for item in BOX.location.items)} <= drawn
