"""A full collection pauses a large server for long, so it waits, but never for good."""

from app.web.server.gc_tuning import FEW_BLOCKS, MOST_POSTPONEMENTS, FullCollections

START, MANY = 700_000, 6 * FEW_BLOCKS


def taken(*blocks):
    full = FullCollections(START)
    return [chance for chance, count in enumerate(blocks) if full.is_due(START + count)]


def test_it_waits_while_the_server_is_large_and_comes_once_it_is_small():
    assert taken(0, MANY, MANY * 1.5, MANY, FEW_BLOCKS, 0) == [0, 4, 5]


def test_memory_that_doubles_is_collected_once_however_large():
    assert taken(MANY * 1.5, MANY, MANY * 1.9, MANY * 2, MANY * 2, MANY * 2) == [3]


def test_a_server_that_stays_large_is_collected_daily():
    assert taken(*[MANY] * 2 * MOST_POSTPONEMENTS) == [MOST_POSTPONEMENTS]
