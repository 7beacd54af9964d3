import pytest

from tischrunde.i18n import Refusal
from tischrunde.rulesets.kerr.rules.character.companions import AddCompanion, SetMaster
from tischrunde.rulesets.kerr.rules.character.creatures import SaveCreature
from tischrunde.tabletop.figures.roster import AddCharacter, Approve, WriteStory


def newest(table):
    return list(table.campaign.world.figures.values())[-1]


def played(table, seat):
    return table.campaign.seats[seat].figures


def test_a_players_character_waits_off_the_map_for_the_game_master(table):
    character = table.figure("Alrik")
    table.campaign.submit(table.player, AddCharacter(character))
    assert (newest(table).approved, newest(table).at) == (False, None)
    for command in (Approve(newest(table).id), AddCharacter(character, overrule=True)):
        with pytest.raises(Refusal, match="Only the game master"):
            table.campaign.submit(table.player, command)
    table.campaign.submit(table.master, Approve(newest(table).id))
    assert newest(table).approved and newest(table) in table.campaign.world.on_map


def test_the_game_masters_character_arrives_at_once(table):
    table.campaign.submit(table.master, AddCharacter(table.figure("Alrik"), overrule=True))
    assert newest(table).approved and newest(table) in table.campaign.world.on_map


def test_a_companion_goes_to_whoever_plays_its_master(table):
    table.campaign.submit(table.master, AddCompanion(table.alrik, "dog", "Bello"))
    dog = table.figure("Bello").id
    table.restart()
    assert played(table, table.player) == (table.alrik, dog)
    table.campaign.seating.release(table.player, table.alrik)
    other = table.campaign.seating.join().id
    table.campaign.seating.claim(other, table.alrik)
    assert (played(table, table.player), played(table, other)) == ((), (table.alrik, dog))


def test_an_undo_takes_a_companion_back_from_the_player(table):
    ghoul = next(f.id for f in table.campaign.world.figures.values() if f.creature)
    table.campaign.submit(table.master, SetMaster(ghoul, table.alrik))
    table.campaign.seating.set_preferences(table.player, language="de")
    table.campaign.undo(table.master)
    assert played(table, table.player) == (table.alrik,)


def test_a_story_and_a_new_bestiary_row_outlast_a_restart(table):
    table.campaign.submit(table.player, WriteStory(table.alrik, {"quirks": "Hums", "wishes": ""}))
    table.campaign.submit(table.master, SaveCreature(table.alrik, "Veteran"))
    with pytest.raises(Refusal, match="too long"):
        table.campaign.submit(table.player, WriteStory(table.alrik, {"quirks": "m" * 5001}))
    table.restart()
    assert table.figure("Alrik").story == {"quirks": "Hums"}
    assert table.campaign.world.tables.creatures["veteran"].st == table.figure("Alrik").st
