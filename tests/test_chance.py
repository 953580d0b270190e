from collections import Counter

from app.engine.chance import Chance


def test_a_copy_draws_what_the_original_would():
    chance = Chance(7)
    chance.roll()
    assert chance.copy().shuffled(range(20)) == chance.shuffled(range(20))


def test_every_order_of_a_shuffle_is_about_as_likely():
    chance = Chance(1)
    orders = Counter(tuple(chance.shuffled("abc")) for _ in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
