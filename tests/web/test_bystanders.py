"""What the pages make of attitudes: the looks of tokens, brawls, and how dangerous a fight is."""

from unittest.mock import patch

from tests.arena import WOLVES
from tests.tabletop.combat.fights import ALLY, FOLK, NEUTRAL, Kerr
from tischrunde.engine import FOES, PARTY
from tischrunde.i18n import ENGLISH
from tischrunde.lab.fights.scenario import scenario_from
from tischrunde.lab.fights.simulation import simulate
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.web.improvising.brawl import first_pair, has_brawlers
from tischrunde.web.improvising.figure_choices import present_figures
from tischrunde.web.lab import danger
from tischrunde.web.scenes.drawing import side_looks


def test_allies_neutrals_and_each_hostile_side_have_a_look_of_their_own():
    world = Kerr("A b", start=False).do(NameSide("Orcs")).world
    orcs = list(world.sides)[-1]
    assert side_looks(world) == {PARTY: 0, FOES: 1, orcs: 2, WOLVES: 6, FOLK: 7}


def test_bystanders_are_no_brawlers_by_default():
    assert not has_brawlers(Kerr("n A w", n=NEUTRAL, w=ALLY, start=False).world)
    world = Kerr("n A w b", n=NEUTRAL, w=ALLY, start=False).world
    assert has_brawlers(world)
    assert first_pair(world, list("nAwb")) == ("A", "b")
    assert first_pair(world, list("nAw")) == ("A", "n")


def test_dialogs_offer_the_party_ahead_of_those_who_were_there_before_it():
    assert list(present_figures(Kerr("n b A", n=NEUTRAL, start=False).world)) == list("Anb")


def test_a_win_of_the_allies_is_one_of_the_party():
    hero = ALLY | {"st": 60, "weapon": "sword"}
    arena = Kerr("A b . w", A={"st": 1, "dx": 3}, b={"weapon": "sword"}, w=hero, start=False)
    result = simulate(scenario_from(arena.rules, arena.world), 10, 1, jobs=1)
    assert result.wins[WOLVES].count
    with patch.object(danger, "verdict") as verdict:
        danger.danger_verdict(ENGLISH, result, "")
    assert "“Party” wins 100%" in ENGLISH(verdict.call_args.args[2])
