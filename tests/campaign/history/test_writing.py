import pytest

from tischrunde.engine import Order
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.figures.roster import GiveOrder, SetHealth
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.notes import SetNote
from tischrunde.tabletop.random_tables.editing import SetRandomTable


def do(table, *commands):
    return [table.campaign.submit(table.master, command) for command in commands]


def state(table):
    world = table.campaign.world
    tables = [(t.name.en, t.rows[0].text.en) for t in world.random_tables.values()]
    return world.figures[table.alrik].health, [note.en for note in world.notes.values()], tables


def test_undo_takes_back_a_note_like_any_command(table):
    do(table, SetNote(table.alrik, "first"), SetNote(table.alrik, "second"))
    table.campaign.undo(table.master)
    assert state(table)[1] == ["first"]


def test_undo_can_reach_past_notes_and_tables_and_redo_comes_back(table):
    do(table, SetHealth(table.alrik, 3), SetHealth(table.alrik, 2), SetNote(table.alrik, "first"))
    do(table, SetHealth(table.alrik, 1), SetRandomTable("a\nb", "Road"))
    (road,) = table.campaign.world.random_tables
    do(table, SetNote(table.alrik, "second"), SetRandomTable("c\nd", table=road))
    written = ["second"], [("Road", "c")]

    for health in (2, 3):
        table.campaign.rewinder.undo_past_writing(table.master)
        assert state(table) == (health, *written)
    table.restart()
    for health in (2, 1):
        table.campaign.redo(table.master)
        assert state(table) == (health, *written)
    assert not table.campaign.rewinder.can_redo


def test_a_rewind_keeps_the_notes_on_what_is_still_there(table):
    first, _second = do(table, SetHealth(table.alrik, 3), PrepareScene(Name("Gruft", "Crypt")))
    crypt = list(table.campaign.world.scenes)[-1]
    do(table, SetNote(crypt, "dropped"), SetNote(table.alrik, "kept"))
    table.campaign.rewinder.rewind_before(table.master, first)
    assert state(table) == (table.figure("Alrik").max_health, ["kept"], [])


def test_there_is_nothing_to_undo_past_the_first_note(table):
    do(table, SetNote(table.alrik, "kept"))
    with pytest.raises(Refusal, match="nothing to take back"):
        table.campaign.rewinder.undo_past_writing(table.master)
    assert state(table)[1] == ["kept"]


@pytest.mark.parametrize("carried", [False, True])
def test_a_player_takes_back_a_move_after_which_a_note_was_written(table, carried):
    campaign = table.campaign
    move = campaign.submit(table.player, GiveOrder(table.alrik, "dodge", Order.NEVER))
    if carried:
        do(table, SetHealth(table.alrik, 3))
    do(table, SetNote(table.alrik, "kept"))
    if carried:
        campaign.rewinder.undo_past_writing(table.master)
    campaign.corrections.take_back(table.player, move)
    assert campaign.world.figures[table.alrik].order("dodge") is not Order.NEVER
    assert state(table)[1] == ["kept"]
