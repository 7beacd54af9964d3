"""Pins, and the notes on objects."""

from tests.tabletop.exploring.delve import named
from tischrunde.engine.objects import Pin
from tischrunde.i18n import ENGLISH
from tischrunde.tabletop.exploring.pins import ReadAloud
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.tabletop.notes import SetNote
from tischrunde.web.notes.hits import find, sources


def with_pin(table):
    return table.put(Pin, "1", number=2, name=named("Vault"), text=named("Four pillars."))


def test_those_in_the_scene_hear_the_text_but_not_the_name_or_the_note(delve):
    table = delve("B A 1").do(PrepareScene(named("Road")))
    pin, road = with_pin(table), list(table.world.scenes)[-1]
    table.do(SetNote(pin, "A ghoul waits.")).do(SendFigures(("B",), road, spotlight=True))
    heard = table.do(ReadAloud(pin)).log("A") + repr(table.view("A"))
    assert ["pillars" in heard, "Vault" in heard, "ghoul waits" in heard] == [True, False, False]
    assert "pillars" not in table.log("B")


def test_a_rewind_keeps_the_note_on_an_object(delve):
    table = delve("A 1 2")
    pin = with_pin(table)
    walk = table.walk("A", "2").campaign.history.head.id
    table.do(SetNote(pin, "A ghoul waits.")).campaign.rewinder.rewind_before(table.master, walk)
    assert (table.where("A"), table.world.notes) == ("A", {pin: named("A ghoul waits.")})


def test_a_door_has_nothing_to_read_aloud(delve):
    assert delve("A+1").refused(ReadAloud("door1")) == "nothing-to-read"


def test_the_search_finds_a_pin_by_its_text_and_a_door_by_its_note(delve):
    table = delve("A+1").do(SetNote("door1", "It creaks."))
    with_pin(table)
    hits = (find(sources(table.world, ()), word, ENGLISH, 9) for word in ("pillars", "creaks"))
    assert [ENGLISH(hit.source.title) for (hit,) in hits] == ["2 · Vault", "Door"]


def test_the_recap_has_what_was_read_aloud_as_markdown(delve):
    table = delve("A 1")
    table.do(ReadAloud(with_pin(table)))
    (chapter,) = table.campaign.recap.story(table.seats["A"]).chapters
    assert [(ENGLISH(p.text), p.is_markdown) for p in chapter.passages][-1] == (
        "Four pillars.",
        True,
    )
