"""What never changes during a game: the map, and what each token is called."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from app.engine.last_friday.board.geometry import Board
from app.engine.last_friday.board.schema import Trails
from app.engine.last_friday.pieces import COLOURS, KEY, Legend

BOAT = Legend("Boat", "From its pier, a camper crosses to any other as one step, and must then go ashore.")


class Place(NamedTuple):
    id: str
    x: float
    y: float
    area: str  # indoors, the cabin's colour


class CampMap(TypedDict):
    width: float
    height: float
    places: list[Place]
    trails: Trails
    areas: dict[str, str]
    landmarks: Mapping[str, str]


def queue_place(index: int) -> str:
    """Where the camper with this place in the turn order waits at the gate."""
    return f"q{index}"


def camp_map(board: Board) -> CampMap:
    survey = board.survey
    places = [Place(name, int(node.x), int(node.y), node.area) for name, node in survey.nodes.items()]
    for colour, cabin in survey.cabins.items():
        for side in cabin.camper_side, cabin.maniac_side:
            places += [Place(name, int(node.x), int(node.y), colour) for name, node in side.nodes.items()]
    gate = survey.nodes[survey.entrance.dot].area
    places += [Place(queue_place(n), spot.x, spot.y, gate) for n, spot in enumerate(survey.entrance.queue)]
    areas = {name: area.name for name, area in survey.areas.items()}
    return {
        "width": survey.width,
        "height": survey.height,
        "places": places,
        "trails": survey.trails,
        "areas": areas | {colour: f"the {colour} cabin" for colour in survey.cabins},
        "landmarks": board.landmarks,
    }


def token_name(token: str, printed: Mapping[str, Legend]) -> str:
    return f"{token.title()} key" if token in COLOURS else printed[token].name


def legends(printed: Mapping[str, Legend]) -> dict[str, Legend]:
    """One for each icon that can be asked about: the printed ones, each key, and the boat."""
    keys = {colour: Legend(token_name(colour, printed), printed[KEY].text) for colour in COLOURS}
    return {**printed, **keys, "boat": BOAT}
