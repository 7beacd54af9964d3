"""The party's sight beside the rest of a campaign: undo, copies, resizing and a split party."""

import pytest

from tests.play.secrecy import dungeon
from tests.play.secrecy.test_dungeons import Crypt
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign.history.follow_up import apply_as_step
from tischrunde.engine import evolve
from tischrunde.hexes import Hex
from tischrunde.tabletop.figures.roster import FigureAdded
from tischrunde.tabletop.map.placement import Placed
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene
from tischrunde.tabletop.map.sending import SendFigures

LURKER = "Xyzzy-foe"


@pytest.fixture(params=COMPLETE_RULE_SETS)
def crypt(request):
    return Crypt(request.param)


def open_the_door(crypt):
    work = crypt.campaign.history.codec.commands["work-object"]
    crypt.campaign.submit(crypt.master, work("door", "unlock"))
    crypt.campaign.submit(crypt.master, work("door", "open"))


def test_an_undo_forgets_what_was_seen_and_lulls_who_woke(crypt):
    crypt.place(dungeon.BY_THE_DOOR)
    before = crypt.view
    open_the_door(crypt)
    assert LURKER in crypt.view.figures
    assert not crypt.campaign.world.figures[LURKER].unaware
    for _ in range(2):
        crypt.campaign.undo(crypt.master)
    assert crypt.view == before
    assert crypt.campaign.world.figures[LURKER].unaware


def test_a_bigger_map_shows_nothing_on_its_new_hexes(crypt):
    crypt.campaign.submit(
        crypt.master, PrepareScene(dungeon.named("C"), size=(20, 14), scene="crypt")
    )
    assert not crypt.view.scene.shows(Hex.at(19, 13))
    assert crypt.view.scene.shows(dungeon.HERO)


def happen(campaign, event):
    writer = campaign.writer
    writer.commit(None, lambda action: [apply_as_step(writer.runner, event, iter([action]))])


@pytest.mark.parametrize("walks", [True, False])
def test_a_scout_away_from_the_spotlight_sees_and_is_seen_just_the_same(crypt, walks):
    campaign = crypt.campaign
    happen(campaign, FigureAdded(evolve(campaign.world.figures["A"], id="B", at=Hex.at(2, 2))))
    campaign.submit(crypt.master, ShowScene("Xyzzy-scene"))
    campaign.submit(crypt.master, SendFigures(("A",), "crypt"))
    open_the_door(crypt)
    assert campaign.world.apart == ("crypt",)
    assert LURKER not in crypt.view.figures
    for at in (Hex.at(4, 4), Hex.at(7, 3), dungeon.BY_THE_DOOR):
        if not walks:
            happen(campaign, Placed("A", "crypt", at, 0))
        elif LURKER not in crypt.view.figures:
            campaign.submit(crypt.player, crypt.move_to(at))
    assert LURKER in crypt.view.figures
    assert not campaign.world.figures[LURKER].unaware
