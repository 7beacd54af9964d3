import pytest

from tests.play.secrecy.conftest import table
from tischrunde.campaign import Campaign
from tischrunde.i18n import Name, Refusal
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.scenes import CopyScene, DeleteScene
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH, SetNote

__all__ = ["table"]


def notes(table):
    return {about: note.en for about, note in table.world.notes.items()}


def test_scenes_figures_things_and_rows_take_notes_without_a_line_in_the_log(table):
    table.do(Grant(table.hero, thing="Key"))
    key, log = (
        table.world.figures[table.hero].things[0].id,
        list(table.campaign.chronicle(table.master)),
    )
    subjects = table.world.shown, table.foe, key, "goods.torch"
    for about in subjects:
        table.do(SetNote(about, f"On {about}"))
    assert table.campaign.view(table.master).notes == {a: Name(*[f"On {a}"] * 2) for a in subjects}
    assert table.campaign.view(table.player).notes == {}
    assert list(table.campaign.chronicle(table.master)) == log
    assert Campaign(table.campaign.store).world == table.world


def test_half_an_emoji_does_not_spoil_the_world(table):
    table.do(SetNote(table.foe, "Grüße \ud83d"))
    assert "Grüße ?" in table.campaign.history.codec.write_world(table.world).decode()


def test_a_blank_text_removes_the_note(table):
    table.do(SetNote(table.foe, "Coward"))
    table.do(SetNote(table.foe, " \n"))
    assert notes(table) == {}


@pytest.mark.parametrize(
    ("about", "length", "code"),
    [("nobody", 1, "no-such-subject"), ("goods.torch", MAX_NOTE_LENGTH + 1, "too-long")],
)
def test_a_note_needs_a_subject_and_has_a_limit(table, about, length, code):
    with pytest.raises(Refusal) as refused:
        table.do(SetNote(about, "x" * length))
    assert refused.value.code == code


def test_notes_are_copied_and_deleted_with_their_subjects(table):
    table.do(SetNote(table.world.shown, "Damp"))
    table.do(SetNote(table.foe, "Coward"))
    originals = notes(table)
    table.do(CopyScene(table.world.shown))
    copy = list(table.world.scenes)[-1]
    name = table.world.figures[table.foe].name
    twin = next(f.id for f in table.world.figures.values() if (f.scene, f.name) == (copy, name))
    assert notes(table) == originals | {copy: "Damp", twin: "Coward"}
    table.do(DeleteScene(copy))
    assert notes(table) == originals
    table.do(RemoveFigure(table.foe))
    assert notes(table) == {table.world.shown: "Damp"}
