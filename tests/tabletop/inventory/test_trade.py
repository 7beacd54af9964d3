from decimal import Decimal

import pytest

from tests.rulesets.kerr.arena import Arena
from tischrunde.campaign import Library
from tischrunde.engine import Viewer, Waivable
from tischrunde.i18n import GERMAN, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import Layer, parse_number
from tischrunde.rulesets.kerr.rules.character.wearing import Buy
from tischrunde.rulesets.kerr.tables import load_tables
from tischrunde.tabletop.inventory.ground import Collect, Drop, ground_items
from tischrunde.tabletop.inventory.trade import Sell
from tischrunde.tabletop.inventory.transfers import Give, Grant, Loot, lootable


def market(*, start=False, rulings=None, enemy=None, **own):
    own = {"money": Decimal(100)} | own
    return Arena("A B . c", A=own, c=enemy or {}, start=start, rulings=rulings)


@pytest.mark.parametrize(
    ("item", "count", "pieces", "left"),
    [
        ("wine", 3, 3, "77.5"),
        ("water_skin", 1, 1, "99.5"),
        ("arrows", 2, 40, "60"),
        ("lia_lia_east", 33, 33, "1"),
        ("club", 1, 1, "95"),
        ("backpack", 2, 2, "0"),
    ],
)
def test_buying_is_exact(item, count, pieces, left):
    arena = market().do(Buy("A", item, count))
    assert (arena["A"].items, arena["A"].money) == ({item: pieces}, Decimal(left))


def test_the_log_writes_money_in_the_readers_language():
    assert "7,5 Ss" in market().do(Buy("A", "wine")).transcript(language=GERMAN)


@pytest.mark.parametrize(
    ("setting", "item", "code"),
    [
        ({"money": Decimal("7.49")}, "wine", "too-poor"),
        ({}, "lia_lia_glook_flini", "not-for-sale"),
        ({"approved": False}, "wine", "not-approved"),
        ({"start": True}, "wine", "fighting"),
        ({"health": 0}, "wine", "out"),
    ],
)
def test_a_refused_purchase_costs_nothing_and_can_be_overruled(setting, item, code):
    arena = market(**setting)
    assert arena.refused(Buy("A", item)) == code
    assert isinstance(Buy("A", item).refusal(arena.world), Waivable)
    arena.do(Buy("A", item, overrule=True))
    assert arena["A"].items == {item: 1}
    assert arena["A"].money >= 0


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Buy("A", "wine", 0), "out-of-range"),
        (Buy("A", "wine", -1, overrule=True), "out-of-range"),
        (Buy("A", "wine", price=Decimal(-1)), "out-of-range"),
        (Buy("A", "wine", price=Decimal("0.000001")), "too-fine"),
        (Buy("A", "unicorn"), "unknown-key"),
        (Sell("A", "torch", 3, overrule=True), "not-owned"),
        (Give("A", "B", "torch", 3), "not-owned"),
        (Give("A", "B", "torch", -1), "out-of-range"),
        (Give("A", "B", money=Decimal(-5)), "out-of-range"),
        (Give("A", "B", money=Decimal("100.5")), "too-poor"),
        (Give("A", "A", "torch"), "no-change"),
        (Give("A", "B"), "nothing-given"),
        (Grant("A", money=Decimal(-101)), "too-poor"),
        (Grant("A", money=Decimal(10**9)), "purse-full"),
        (Drop("A", "wine"), "not-owned"),
        (Collect("A", "torch"), "nothing-there"),
        (Loot("A", "c"), "not-fallen"),
    ],
)
def test_bad_input_changes_nothing(command, code):
    assert market(items={"torch": 2}).refused(command) == code


def test_a_named_price_sells_even_what_has_none():
    arena = market().do(Buy("A", "lia_lia_glook_flini", 2, Decimal("12.5")))
    assert arena["A"].money == 75
    assert arena.refused(Sell("A", "lia_lia_glook_flini")) == "no-price"
    assert arena.do(Sell("A", "lia_lia_glook_flini", 1, Decimal(20)))["A"].money == 95


@pytest.mark.parametrize(
    ("item", "count", "percent", "earned"),
    [("wine", 1, 50, "3.75"), ("bolts", 7, 50, "7"), ("wine", 2, 100, "15")],
)
def test_selling_brings_a_share_of_the_price(item, count, percent, earned):
    arena = market(items={item: count}, money=Decimal(0), rulings={"resale_percent": percent})
    arena.do(Sell("A", item, count))
    assert (arena["A"].items, arena["A"].money) == ({}, Decimal(earned))


def test_the_share_is_our_ruling():
    assert load_tables().rulings.resale_percent == 50
    assert load_tables().layer("rulings.resale_percent") is Layer.RULING


def test_things_and_money_are_handed_over():
    arena = market(armour="leather").do(Give("A", "B", "leather", money=Decimal("0.5")))
    assert (arena["A"].armour, arena["A"].money) == (None, Decimal("99.5"))
    assert (arena["B"].items, arena["B"].money) == ({"leather": 1}, Decimal("0.5"))


def test_a_hidden_figure_is_refused_like_a_missing_one():
    arena = market(enemy={"hidden": True, "health": 0, "money": Decimal(1)})
    assert arena.refused(Loot("A", "c")) == arena.refused(Loot("A", "z"))
    assert lootable(arena.world, arena["A"]) == []


def test_the_fallen_are_looted_once():
    arena = market(enemy={"health": 0, "weapon": "sword", "money": Decimal("2.5")})
    arena.do(Loot("A", "c"))
    assert (arena["A"].items, arena["A"].money) == ({"sword": 1}, Decimal("102.5"))
    assert arena["c"].weapon is None
    assert arena.refused(Loot("B", "c")) == "nothing-there"


@pytest.mark.parametrize("money", [0, 3])
def test_a_player_needs_the_game_master_to_search_a_secret_figure(money):
    arena = market(enemy={"health": 0, "secret": True, "money": Decimal(money)})
    view = arena.world.seen_by(Viewer(figures=frozenset("A")))
    assert [fallen.id for fallen in lootable(view, view.figures["A"])] == ["c"]
    refusal = Loot("A", "c").refusal(view)
    assert isinstance(refusal, Waivable)
    assert refusal.code == "secret-loot"
    allowed = Loot("A", "c", overrule=True).refusal(arena.world)
    assert (allowed and allowed.code) == (None if money else "nothing-there")


def test_what_is_dropped_can_be_collected_by_another():
    arena = market(items={"arrows": 20}).do(Drop("A", "arrows", 5))
    assert ground_items(arena.world) == {"arrows": 5}
    arena.do(Collect("B", "arrows"))
    assert (arena["A"].items, arena["B"].items) == ({"arrows": 15}, {"arrows": 5})
    assert not ground_items(arena.world)


@pytest.mark.parametrize(("typed", "price"), [("7,5", "7.5"), ("2.500", "2500")])
def test_a_price_shown_and_saved_three_times_stays(typed, price):
    for _ in range(3):
        typed = GERMAN.number(parse_number(typed), "0.#####")
    assert parse_number(typed) == Decimal(price)


def test_only_the_game_master_names_prices_and_they_survive_restarts(tmp_path):
    library = Library(tmp_path)
    campaign = library.start_skirmish(ruleset_named("kerr"))
    master, player = campaign.seats.game_master.id, campaign.seating.join().id
    figure = campaign.seating.free_characters(player)[0]
    campaign.seating.claim(player, figure)
    before = campaign.world.figures[figure].money
    campaign.submit(master, Grant(figure, money=Decimal(2500)))
    with pytest.raises(Refusal, match="Only the game master"):
        campaign.submit(player, Buy(figure, "wine", price=Decimal(0)))
    for _ in range(3):
        campaign.submit(player, Buy(figure, "wine"))
        library.close()
        library = Library(tmp_path)
        (campaign,) = library.campaigns.values()
    assert campaign.world.figures[figure].money == before + Decimal("2477.5")
    assert campaign.world.tables.wares["wine"].price == Decimal("7.5")
    library.close()
