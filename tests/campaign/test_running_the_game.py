import pytest

from tischrunde.board import Terrain
from tischrunde.dice import Throw
from tischrunde.engine import GAME_MASTER, ONLOOKER, PARTY, Reader, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import ENGLISH, Name, Refusal
from tischrunde.rulesets.kerr.rules.improvising import Brawl
from tischrunde.rulesets.kerr.web.screens import SCREENS
from tischrunde.tabletop.combat.targets import brawlers
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.free_rolls import DiceRolled
from tischrunde.tabletop.map.fog import SetFog
from tischrunde.tabletop.map.pictures import SetPortrait
from tischrunde.tabletop.map.scenes import Paint, PrepareScene, ShowScene
from tischrunde.web.chronicle.chat_commands import (
    ChatMessage,
    ChatRoll,
    figure_for_roll,
    parse_line,
)
from tischrunde.web.figures.tab import whereabouts
from tischrunde.web.improvising.brawl import first_pair
from tischrunde.web.table.history.dropped import dropped_lines


def add_stranger(table, **more):
    kind = SCREENS.stranger
    numbers = {key: number.usual for key, number in kind.numbers.items()}
    table.campaign.submit(table.master, kind("Odo", **numbers, **more))
    return table.figure("Odo")


def test_a_rewind_lists_what_the_log_is_silent_about(table):
    campaign, first = table.campaign, table.campaign.history.head.id + 1
    campaign.submit(table.master, PrepareScene(Name("Gruft", "Crypt"), size=(8, 8)))
    for column in range(3):
        stroke = Paint(list(campaign.world.scenes)[-1], (Hex.at(column, 1),), Terrain.WALL)
        campaign.submit(table.master, stroke)
    add_stranger(table)
    campaign.submit(table.master, ShowScene(list(campaign.world.scenes)[-1]))
    campaign.submit(table.player, SetPortrait(table.alrik, None))
    assert list(dropped_lines(campaign, first, ENGLISH)) == [
        "Token picture changed: Alrik",
        "Scene shown: Crypt",
        "Added: Odo",
        "Map painted: Crypt (3×)",
        "Scene prepared: Crypt",
    ]


@pytest.mark.parametrize("hidden", [False, True])
def test_a_stranger_arrives_clear_of_the_fog_unless_hidden(table, hidden):
    table.campaign.submit(table.master, SetFog(table.campaign.world.shown, True))
    odo, world = add_stranger(table, hidden=hidden), table.campaign.world
    assert (world.sees(ONLOOKER, odo), world.fogged(odo)) == (not hidden, hidden)


def test_a_foe_in_the_fog_is_said_to_be_there_and_is_not_proposed(table):
    table.campaign.submit(table.master, SetFog(table.campaign.world.shown, True))
    world = table.campaign.world
    foe = next(f for f in world.on_map if world.fogged(f))
    with pytest.raises(Refusal, match="in the fog"):
        brawlers(world, table.alrik, foe.id)
    assert brawlers(world, foe.id, table.alrik)[0] is foe
    assert world.figures[first_pair(world, list(world.figures))[1]].side == PARTY
    assert ENGLISH(whereabouts(world, evolve(foe, hidden=True))) == "Hidden · In the fog"


def test_the_game_master_rolls_for_a_figure_only_with_its_values():
    assert [figure_for_roll(text, "a") for text in ("1W20", "3W6 vs 12", "3W6 vs IQ")] == [
        None,
        None,
        "a",
    ]


def test_talk_about_dice_is_said_and_a_mistaken_whisper_is_explained():
    assert parse_line("3W6 sind viel", (), None, ENGLISH) == ChatMessage("3W6 sind viel", None)
    assert parse_line("3W6 vs IQ", (), None, ENGLISH) == ChatRoll("3W6 vs IQ", secret=False)
    with pytest.raises(Refusal, match="/t Name text"):
        parse_line("/w Alrik psst", (), None, ENGLISH)


@pytest.mark.parametrize(
    ("faces", "total", "target", "told"),
    [
        ((2, 6, 5), 15, None, "+ 2 = 15"),
        ((2, 6, 5), 13, 12, "= 13 against 12"),
        ((1,), 0, None, "− 1 = 0"),
        ((14,), 14, None, ""),
        ((14,), 14, 12, "against 12"),
    ],
)
def test_a_free_roll_shows_its_arithmetic(table, faces, total, target, told):
    event = DiceRolled(None, "", Throw(sum(faces), faces), total, target)
    assert ENGLISH(event.log_line(Reader(table.campaign.world, GAME_MASTER)).text or "") == told


def test_a_rewind_lists_a_death(table):
    campaign, first = table.campaign, table.campaign.history.head.id + 1
    campaign.submit(table.master, SetHealth(table.alrik, 1))
    campaign.submit(table.master, Brawl(table.figure("Ghoul 1").id, table.alrik))
    table.throw(9, 6)
    assert "Alrik is dead." in dropped_lines(campaign, first, ENGLISH)
