from dataclasses import replace
from decimal import Decimal

import pytest

from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import Village
from tischrunde.campaign import Campaign
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import GAME_MASTER, Attitude, Pile, Reader, Waivable
from tischrunde.i18n import ENGLISH
from tischrunde.tabletop.figures.people import AddPeople
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.inventory.merchants import AddStock
from tischrunde.tabletop.inventory.taking import ShareMoney, TakeTreasure, even_share
from tischrunde.tabletop.inventory.transfers import Give, Grant
from tischrunde.tabletop.inventory.treasure import (
    AddTreasure,
    HideTreasure,
    LayOutSpoils,
    LayOutTreasure,
    RemoveTreasure,
)
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene, ShowScene
from tischrunde.tabletop.map.sending import SendFigures


class Hoard(Village):
    """Two torches, two crowns with a note and 41 Ss lie unseen in the village."""

    def __init__(self, rules, path=None):
        super().__init__(rules, path)
        self.do(AddTreasure("village", "torch", 2, Decimal(41), thing="Crown", note="Fake"))
        self.crown = self.world.scene.treasure.things[0].id

    def lay_out(self):
        return self.do(LayOutTreasure("village"))


@pytest.fixture(params=COMPLETE_RULE_SETS)
def hoard(request):
    return Hoard(request.param)


def test_preparing_shows_nothing_and_a_refusal_does_not_either(hoard):
    plain = Village(hoard.campaign.ruleset.id)
    assert (hoard.view("A"), hoard.log()) == (plain.view("A"), plain.log())
    for command in (TakeTreasure("A", "torch"), TakeTreasure("A", thing=hoard.crown)):
        assert ENGLISH(hoard.refusal(command, by="A")) == ENGLISH(plain.refusal(command, by="A"))


def test_the_quicker_player_gets_the_last_piece_until_it_is_undone(hoard):
    hoard.lay_out().do(TakeTreasure("A", thing=hoard.crown, count=2), by="A")
    assert hoard.log("B")[-2:] == [
        "There for the taking | 2 × Torch, 2 × Crown, 41 Ss",
        "Runa takes | 2 × Crown",
    ]
    late = TakeTreasure("B", thing=hoard.crown)
    assert "quicker" in ENGLISH(hoard.refusal(late, by="B"))
    hoard.campaign.undo(hoard.master)
    assert (hoard.do(late, by="B")["B"].things[0].count, hoard["A"].things) == (1, ())


def test_a_player_takes_back_a_grab(hoard):
    before = hoard.lay_out().world
    hoard.do(TakeTreasure("A", "torch", money=Decimal(5)), by="A")
    corrections, seat = hoard.campaign.corrections, hoard.seats["A"]
    corrections.take_back(seat, corrections.last_move(seat).id)
    assert hoard.world == before


@pytest.mark.parametrize(
    ("money", "heads", "share"),
    [("100", 3, "33"), ("10", 4, "2.5"), ("0.3", 3, "0.1"), ("2", 3, "0"), ("5", 0, "0")],
)
def test_a_share_is_exact_or_whole(money, heads, share):
    assert even_share(Decimal(money), heads) == Decimal(share)


def test_sharing_counts_the_unconscious_and_loses_no_remainder(hoard):
    hoard.do(AddTreasure("village", money=Decimal("0.01")), SetHealth("B", 0))
    hoard.lay_out().do(ShareMoney("A"), by="A")
    left = hoard.world.scene.laid_out.money
    assert (hoard["A"].money, hoard["B"].money, left) == (120, 120, Decimal("1.01"))
    assert hoard.log("B")[-1] == "The party shares 40 Ss | 20 Ss each for Runa, Pim"
    assert hoard.refusal(ShareMoney("A"), by="A").code == "no-even-share"


def test_the_dead_get_no_share():
    hoard = Hoard("kerr").do(SetHealth("B", -99)).lay_out().do(ShareMoney("A"))
    assert (hoard["A"].money, hoard["B"].money) == (141, 100)


def test_only_those_in_the_scene_see_take_and_share(hoard):
    hoard.do(SendFigures(("B",), "road", spotlight=True))
    log = hoard.log("B")
    hoard.lay_out().do(ShareMoney("A"), TakeTreasure("A", "torch"), by="A")
    assert (hoard["A"].money, hoard["B"].money, hoard.log("B")) == (141, 100, log)
    assert hoard.log("A")[-3].startswith("There for the taking")
    assert "Crown" not in repr(hoard.view("B").scenes)
    assert hoard.refusal(TakeTreasure("B", "torch"), by="B").code == "nothing-there"


def test_what_is_laid_out_ahead_waits_for_the_party_without_a_line(hoard):
    log = hoard.log()
    hoard.do(AddTreasure("barrow", "torch"), LayOutTreasure("barrow"))
    assert hoard.log() == log
    assert hoard.do(ShowScene("barrow")).view("A").scene.laid_out == Pile({"torch": 1})


def test_taking_waits_for_the_end_of_a_fight_unless_overruled(hoard):
    hoard.lay_out().do(hoard.command("come-to-blows", (hoard.pedlar,)))
    take = TakeTreasure("A", "torch")
    for command in (take, ShareMoney("A")):
        refusal = hoard.refusal(command, by="A")
        assert isinstance(refusal, Waivable) and refusal.code == "fighting"
    assert hoard.do(replace(take, overrule=True))["A"].items == {"torch": 1}


def test_the_game_master_removes_from_either_pile_and_hides_the_rest(hoard):
    hoard.do(RemoveTreasure("village", "torch")).lay_out()
    assert hoard.refusal(RemoveTreasure("village", "torch")).code == "nothing-there"
    hoard.do(RemoveTreasure("village", thing=hoard.crown, count=2, laid_out=True))
    scene = hoard.do(HideTreasure("village")).world.scene
    assert (scene.treasure, scene.laid_out) == (Pile({"torch": 1}, (), Decimal(41)), Pile())
    assert hoard.refusal(AddTreasure("village", money=Decimal(-1))).code == "out-of-range"
    assert hoard.refusal(AddTreasure("village", money=Decimal(10**9))).code == "out-of-range"


def test_the_spoils_are_what_fallen_strangers_in_sight_have(hoard):
    hoard.do(AddPeople("Lurker", hidden=True), AddPeople("Friend", Attitude.ALLIED))
    for figure in list(hoard.world.figures)[1:]:
        hoard.do(Grant(figure, thing=f"Ring of {hoard[figure].name.en}"), SetHealth(figure, 0))
    hoard.do(AddStock(hoard.pedlar, typed="3 torches"), LayOutSpoils("village"))
    assert hoard.log("A")[-1] == "There for the taking | 3 × Torch, Ring of Jasper, 200 Ss"
    assert (hoard[hoard.pedlar].things, hoard.world.stalls) == ((), {})
    assert hoard.world.scene.treasure.money == 41
    assert hoard.refusal(LayOutSpoils("village")).code == "nothing-there"


def test_a_copy_has_its_own_treasure_and_a_find_outlives_its_scene(tmp_path):
    hoard = Hoard("alpha", tmp_path / "hoard.tischrunde").do(CopyScene("village"))
    (copy,) = list(hoard.world.scenes.values())[-1].treasure.things
    hoard.lay_out().do(TakeTreasure("A", thing=hoard.crown))
    hoard.do(ShowScene("road"), DeleteScene("village"))
    assert copy.id != hoard.crown
    assert [hoard.world.notes[key].en for key in (copy.id, hoard.crown)] == ["Fake", "Fake"]
    assert "Runa takes | Crown" in hoard.log("B")
    hoard.campaign.store.close()
    reopened = Campaign(Store(tmp_path / "hoard.tischrunde"))
    reopened.store.close()
    assert reopened.world == hoard.world


def test_the_recap_tells_a_find_once_and_what_the_party_is_given(hoard):
    hoard.do(Grant(hoard.pedlar, thing="Key"), Give(hoard.pedlar, "A", thing="Key")).lay_out()
    hoard.do(TakeTreasure("A", "torch"), Give("A", "B", "torch"), ShareMoney("A"), by="A")
    reader = Reader(hoard.world, GAME_MASTER)
    commits = reversed(list(hoard.campaign.history.backwards()))
    events = (event for commit in commits for step in commit.steps for event in step.events)
    told = filter(None, (event.recap_line(reader) for event in events))
    assert [ENGLISH(line).replace("\u00a0", " ") for line in told] == [
        "Jasper gives to Runa: Key.",
        "The party finds: 2 × Torch, 2 × Crown, 41 Ss.",
    ]
