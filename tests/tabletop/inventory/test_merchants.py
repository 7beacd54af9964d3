import random
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Stall, Waivable
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.figures.roster import RemoveFigure, SetHealth
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.inventory.merchants import (
    AddStock,
    ChangeStock,
    Haggle,
    RemoveStall,
    RemoveStock,
    SetStall,
)
from tischrunde.tabletop.inventory.stalls import MAX_ENTRIES, contents
from tischrunde.tabletop.inventory.things import EditThing
from tischrunde.tabletop.inventory.trade import Sell, bundle_of
from tischrunde.tabletop.inventory.transfers import Grant, Loot
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene, PrepareScene, SetShop, ShowScene
from tischrunde.tabletop.map.sending import SendFigures


class Market(Village):
    """Jasper has three torches at a list price of 10, a silver comb for 12, and 20 in his purse."""

    def __init__(self, rules, path=None):
        super().__init__(rules, path)
        self.change_torch("price", "10")
        self.do(AddStock(self.pedlar, typed="3 torches, Silver comb (12)"))
        self.do(SetStall(self.pedlar, purse=Decimal(20)))
        self.comb = list(self.stall.stock)[-1]

    def change_torch(self, field, value):
        old = self.world.tables.wares["torch"].model_dump(mode="json")[field]
        return self.do(ChangeRules((Change(f"goods.torch.{field}", old, value),)))

    def add_unknown_ware(self):
        row = {"key": "elixir", "name": {"de": "Elixier", "en": "Elixir"}, "price": "9"}
        return self.do(ChangeRules((Change("goods.elixir", None, row | {"unknown": True}),)))

    def buy(self, item="torch", count=1, figure="A", **named):
        return self.command("buy", figure, item, count, **{"merchant": self.pedlar} | named)

    def sell(self, item="torch", count=1, **named):
        return Sell("A", item, count, merchant=self.pedlar, **named)


@pytest.fixture(params=COMPLETE_RULE_SETS)
def market(request):
    return Market(request.param)


def test_a_closed_shop_refuses_both_ways_and_can_be_overruled(market):
    market.do(Grant("A", "torch"), SetShop("village", open=False))
    for deal in (market.buy(merchant=None), Sell("A", "torch")):
        refusal = market.refusal(deal, by="A")
        assert isinstance(refusal, Waivable) and refusal.code == "shop-closed"
        market.do(replace(deal, overrule=True))
    assert market["A"].money == 95
    market.do(market.buy(), by="A")


def test_asking_to_buy_at_a_closed_door_also_tells_the_game_master_of_an_empty_purse(market):
    market.do(SetShop("village", open=False), SetStall(market.pedlar, open=False))
    market.do(Grant("A", money=Decimal(-99)))
    for merchant, reason in ((None, "no shop"), (market.pedlar, "not trading")):
        market.campaign.petitions.ask(market.seats["A"], market.buy(merchant=merchant), "")
        (petition,) = market.campaign.petitions.waiting(market.master)
        assert reason in ENGLISH(petition.refusal) and "has only" in ENGLISH(petition.refusal)


def test_the_shop_is_open_unless_a_command_closes_it(market):
    name = Name("Gruft", "Tomb")
    market.do(PrepareScene(name), PrepareScene(name, shop_open=False))
    *_old, plain, tomb = market.world.scenes
    market.do(PrepareScene(Name("Grab", "Grave"), scene=tomb), CopyScene(tomb))
    scenes = list(market.world.scenes.values())[-3:]
    assert [(s.id == plain, s.shop_open) for s in scenes] == [(True, True), *[(False, False)] * 2]


def test_the_shop_follows_the_scene_of_the_figure(market):
    market.do(SetShop("barrow", open=False), SendFigures(("B",), "barrow"))
    market.do(market.buy(merchant=None), by="A")
    assert market.refusal(market.buy(figure="B", merchant=None), by="B").code == "shop-closed"


def test_buying_and_selling_move_stock_and_purse(market):
    market.do(market.buy(count=2), market.buy(market.comb), by="A")
    assert (market["A"].items, market["A"].money, market.stall.purse) == ({"torch": 2}, 68, 52)
    assert [ENGLISH(thing) for thing in market["A"].things] == ["Silver comb"]
    market.do(market.sell(), market.sell(market.comb), by="A")
    assert (market["A"].things, market["A"].money, market.stall.purse) == ((), 79, 41)
    assert {key: entry.count for key, entry in market.stall.stock.items()} == {
        "torch": 2,
        market.comb: 1,
    }
    assert market.log("B")[-1].startswith("Runa sells to Jasper | Silver comb · 6")


def test_a_thing_sells_by_its_worth_and_one_without_needs_a_price(market):
    market.do(Grant("A", thing="Pearl", count=3, worth=Decimal(8)), Grant("A", thing="Pebble"))
    pearls, pebble = (thing.id for thing in market["A"].things)
    market.do(Sell("A", pearls), market.sell(pearls), by="A")
    assert (market["A"].money, market["A"].things[0].count) == (108, 1)
    assert market.refusal(market.sell(pebble), by="A").code == "no-price"
    assert market.refusal(market.sell(pearls, 2), by="A").code == "not-owned"


def test_only_the_buyer_learns_a_things_description_and_true_worth(market):
    market.do(EditThing(market.comb, description="Only tin", worth=Decimal(1)))
    on_show = market.view("A").stalls[market.pedlar].stock[market.comb].thing
    assert (on_show.description, on_show.worth) == (None, None)
    (comb,) = market.do(market.buy(market.comb, agreed=Decimal(12)), by="A")["A"].things
    assert (comb.description.en, comb.worth, market["A"].money) == ("Only tin", 1, 88)


def test_a_weapon_from_a_merchant_is_taken_in_hand(market):
    weapons = market.world.tables.weapons.values()
    weapon = min((w for w in weapons if w.price), key=lambda w: w.price).key
    market.do(AddStock(market.pedlar, items=(weapon,))).do(market.buy(weapon), by="A")
    assert market["A"].weapon == weapon


@pytest.mark.parametrize(
    ("percent", "own", "discount", "asked", "offered"),
    [
        (100, None, 0, "10", "5"),
        (150, None, 0, "15", "5"),
        (150, None, 10, "13.5", "5.5"),
        (100, None, -20, "12", "4"),
        (150, 8, 10, "7.2", "5.5"),
        (30, None, 0, "3", "3"),
        (100, 2, 0, "2", "2"),
        (100, None, 50, "5", "5"),
    ],
)
def test_prices(market, percent, own, discount, asked, offered):
    market.do(
        SetStall(market.pedlar, percent=percent), ChangeStock(market.pedlar, "torch", price=own)
    )
    if discount:
        market.do(Haggle(market.pedlar, discount))
    for world in (market.world, market.view("A")):
        assert market.buy().cost(world) == Decimal(asked)
        assert market.sell().proceeds(world) == Decimal(offered)


@pytest.mark.parametrize("seed", range(4))
def test_no_round_of_deals_that_restores_the_stock_makes_money(seed):
    rng, market = random.Random(seed), Market("kerr")
    resale = Change("rulings.resale_percent", 50, rng.choice([80, 100]))
    market.do(ChangeRules((resale,)), Grant("A", money=Decimal(10_000)))
    terms = SetStall(market.pedlar, percent=rng.choice([33, 100, 300]), purse=Decimal(10_000))
    market.do(terms, AddStock(market.pedlar, typed="47 arrows (7)"))
    market.do(Haggle(market.pedlar, rng.choice([-30, 10, 50])))
    best = {}
    for _ in range(80):
        state = repr((sorted(market["A"].items.items()), market["A"].things, market.stall.stock))
        assert market["A"].money <= best.setdefault(state, market["A"].money)
        item, where = rng.choice(list(market.stall.stock)), rng.choice([market.pedlar] * 2 + [None])
        owned = market["A"].items.get(item, 1)
        deal = rng.choice(
            [market.buy(item, merchant=where), Sell("A", item, owned, merchant=where)]
        )
        with suppress(Refusal):
            market.do(deal, by="A")
    assert len(best) < 80


def test_a_ware_bought_out_at_its_own_price_does_not_sell_back_for_more(market):
    market.do(ChangeStock(market.pedlar, "torch", price=Decimal(1)))
    market.do(market.buy(count=3), market.sell(count=3), by="A")
    assert market["A"].money == 100


def test_a_short_last_bundle_costs_its_share():
    market = Market("kerr")
    market.do(AddStock(market.pedlar, typed="25 arrows"))
    assert market.refusal(market.buy("arrows", 3), by="A").code == "sold-out"
    market.do(market.buy("arrows", 2), by="A")
    assert (market["A"].items, market["A"].money) == ({"arrows": 25}, 75)


def test_the_last_piece_goes_to_one_buyer(market):
    market.do(market.buy(market.comb), by="A")
    assert market.refusal(market.buy(market.comb, figure="B"), by="B").code == "sold-out"
    assert market.refusal(market.buy(market.comb, figure="B", overrule=True)).code == "sold-out"


def test_a_worse_price_than_was_shown_is_refused_and_a_better_one_is_taken(market):
    market.do(Grant("A", "torch"), Haggle(market.pedlar, -10))
    refusal = market.refusal(market.buy(agreed=Decimal(10)), by="A")
    assert refusal.code == "price-changed" and "11" in ENGLISH(refusal)
    assert market.refusal(market.sell(agreed=Decimal(5)), by="A").code == "price-changed"
    market.do(Haggle(market.pedlar, 10)).do(market.buy(agreed=Decimal(10)), by="A")
    assert market["A"].money == 91
    assert "Jasper names new prices | 10% cheaper" in market.log("A")


def test_what_a_merchant_cannot_pay_for_is_refused_and_can_be_asked_for(market):
    market.do(Grant("A", "torch", 9), SetStall(market.pedlar, purse=Decimal(37)))
    refusal = market.refusal(market.sell(count=9), by="A")
    assert refusal.code == "cannot-pay" and "37" not in ENGLISH(refusal)
    petitions = market.campaign.petitions
    petitions.ask(market.seats["A"], market.sell(count=9), "")
    petitions.settle(market.master, next(petitions.waiting(market.master)), allowed=True)
    assert (market["A"].money, market.stall.purse, market.stall.stock["torch"].count) == (
        145,
        0,
        12,
    )


def test_what_is_under_the_counter_is_refused_like_what_is_not_there(market):
    market.do(ChangeStock(market.pedlar, "torch", on_show=False, price=Decimal(1)))
    hidden, absent = (market.refusal(market.buy(k), by="A") for k in ("torch", "ration"))
    assert (hidden.code, ENGLISH(hidden)) == (absent.code, ENGLISH(absent))
    assert market.sell().proceeds(market.world) == market.sell().proceeds(market.view("A")) == 5
    assert market.refusal(market.buy()).code == "under-the-counter"
    assert market.do(market.buy(overrule=True))["A"].money == 99


def test_a_shut_hidden_fallen_or_absent_merchant_shows_and_sells_nothing(market):
    jasper, shut = market.pedlar, {market.pedlar: Stall(open=False)}
    for change, stalls, code in (
        (SetStall(jasper, open=False), shut, "stall-shut"),
        (SetHealth(jasper, 0), shut, "stall-shut"),
        (SetHidden(jasper, True), {}, "no-such-figure"),
        (SendFigures((jasper,), "road"), {}, "no-such-figure"),
        (RemoveStall(jasper), {}, "no-merchant"),
        (RemoveFigure(jasper), {}, "no-such-figure"),
    ):
        market.do(change)
        assert market.view("A").stalls == stalls
        assert market.refusal(market.buy(), by="A").code == code
        market.campaign.undo(market.master)


def test_a_merchant_takes_the_stall_to_another_part_of_the_party(market):
    market.do(SendFigures(("B", market.pedlar), "road"))
    market.do(market.buy(figure="B"), by="B")
    assert market.view("B").stalls[market.pedlar].stock["torch"].count == 2
    assert market.view("A").stalls == {}
    assert market.refusal(market.buy()).code == "elsewhere"
    market.do(Haggle(market.pedlar, 10))
    assert "10% cheaper" in market.log("B")[-1]
    assert not [card for card in market.log("A") if "buys" in card or "cheaper" in card]
    market.do(SendFigures((market.pedlar,), "barrow"))
    assert market.refusal(market.buy()).code == "merchant-away"


def test_searching_a_fallen_merchant_needs_leave_and_brings_everything(market):
    market.do(ChangeStock(market.pedlar, market.comb, on_show=False), SetHealth(market.pedlar, 0))
    assert market.refusal(Loot("A", market.pedlar), by="A").code == "secret-loot"
    own = market.do(Loot("A", market.pedlar))["A"]
    assert (own.items, own.money, len(own.things)) == ({"torch": 3}, 120, 1)
    assert market.world.stalls == {}


def test_a_copied_scene_has_a_stall_of_its_own_which_goes_with_the_scene(market):
    market.do(Haggle(market.pedlar, 20), CopyScene("village"))
    twin, copy = list(market.world.figures)[-1], list(market.world.scenes)[-1]
    market.do(market.buy(), by="A")
    stall = market.world.stalls[twin]
    assert (stall.stock["torch"].count, stall.purse, stall.discount) == (3, 20, 0)
    assert list(market.do(DeleteScene(copy)).world.stalls) == [market.pedlar]


def test_a_rule_change_reprices_and_retires_the_stock(market):
    assert market.buy().cost(market.change_torch("price", "4").view("A")) == 4
    market.do(ChangeStock(market.pedlar, "torch", price=Decimal(7))).change_torch("price", "5")
    assert market.buy().cost(market.world) == 7
    market.do(ChangeStock(market.pedlar, "torch", usual_price=True))
    assert market.buy().cost(market.world) == 5
    assert market.change_torch("retired", True).refusal(market.buy(), by="A").code == "not-for-sale"


def test_a_purchase_is_taken_back_after_the_game_master_has_gone_on(market):
    before, seat = contents(market.stall), market.seats["A"]
    market.do(market.buy(market.comb), by="A").do(Haggle(market.pedlar, 10))
    corrections = market.campaign.corrections
    corrections.take_back(seat, corrections.last_move(seat).id)
    assert (contents(market.stall), market["A"].money, market.stall.discount) == (before, 100, 10)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_a_stall_outlasts_a_restart(rules, tmp_path):
    market = Market(rules, path := tmp_path / "market.tischrunde")
    market.do(market.buy(market.comb), by="A").campaign.store.close()
    again = Campaign(Store(path))
    assert (again.world.stalls, again.world.figures) == (market.world.stalls, market.world.figures)
    again.store.close()


def test_stocking_writes_no_line(market):
    jasper, before = market.pedlar, market.do(ShowScene("road")).log()
    market.do(AddStock(jasper, ("goods",)), RemoveStock(jasper, "torch"), Haggle(jasper, 10))
    market.do(SetStall(jasper, open=False), SetShop("village", open=False), RemoveStall(jasper))
    assert market.log() == before


def test_a_shelf_brings_what_the_shop_sells_and_adds_to_what_is_there(market):
    goods = market.world.tables.goods
    market.add_unknown_ware()
    stock = market.do(AddStock(market.pedlar, ("goods",), count=2)).stall.stock
    wanted = {key: 2 * bundle_of(good) for key, good in goods.items() if good.price is not None}
    assert {k: e.count for k, e in stock.items() if not e.thing} == wanted | {"torch": 5}
    assert market.do(AddStock(market.pedlar, typed="2 × Fackel")).stall.stock["torch"].count == 7


def test_an_unknown_ware_is_seen_and_bought_only_while_it_is_on_show(market):
    market.add_unknown_ware().do(AddStock(market.pedlar, typed="Elixir", on_show=False))
    assert "elixir" not in market.view("A").tables.wares
    market.do(ChangeStock(market.pedlar, "elixir", on_show=True))
    assert market.refusal(market.buy("elixir", merchant=None), by="A").code == "not-for-sale"
    assert market.do(market.buy("elixir"), by="A")["A"].items == {"elixir": 1}


def test_typed_stock_has_counts_prices_and_brackets(market):
    market.do(AddStock(market.pedlar, typed="4x Map (old)\nJörg & <b> (7,5 Ss); 7", on_show=False))
    entries = list(market.stall.stock.values())[2:]
    assert [(e.count, e.thing.name.de, e.price, e.on_show) for e in entries] == [
        (4, "Map (old)", None, False),
        (1, "Jörg & <b>", Decimal("7.5"), False),
        (1, "7", None, False),
    ]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda m: AddStock(m), "nothing-given"),
        (lambda m: AddStock(m, ("creatures",)), "unknown-key"),
        (lambda m: AddStock(m, items=("unicorn",)), "unknown-key"),
        (lambda m: AddStock(m, items=("torch",), count=0), "out-of-range"),
        (lambda m: AddStock(m, typed="0 torches"), "out-of-range"),
        (lambda m: AddStock(m, typed="(12)"), "bad-name"),
        (lambda m: AddStock(m, typed="x" * 5_001), "too-long"),
        (lambda m: AddStock(m, typed="q," * MAX_ENTRIES), "stall-full"),
        (lambda m: SetStall(m, percent=0), "out-of-range"),
        (lambda m: SetStall(m, purse=Decimal(-1)), "out-of-range"),
        (lambda m: Haggle(m, 60), "out-of-range"),
        (lambda m: Haggle("A", 10), "no-merchant"),
        (lambda m: ChangeStock(m, "torch", count=-1), "out-of-range"),
        (lambda m: RemoveStock(m, "ration"), "not-stocked"),
        (lambda m: Sell(m, "torch", merchant=m), "no-change"),
    ],
)
def test_bad_input_changes_nothing(make, code):
    market = Market("kerr")
    assert market.refusal(make(market.pedlar)).code == code
