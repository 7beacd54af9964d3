"""Who may call which method of a campaign."""

import asyncio
import inspect
from datetime import date
from operator import attrgetter

import pytest

from tests.guards.seated import MASTER, OWNER, PEOPLE, SEATED, STRANGERS, Seated
from tischrunde.engine import PARTY
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import Morale
from tischrunde.i18n import Language, Refusal
from tischrunde.tabletop.adventures.adventure import Handout

ENGLISH, TEMPER = Language("en"), next(iter(Temper))
STORY = {"biography": "Born at sea."}
WITHOUT_A_SEAT = {
    *("create", "seating.join", "subscribers.add", "subscribers.notify", "petitions.tell"),
    *("bots.next_turn", "bots.play", "bots.step", "bots.temper_of"),
    *("log.readers", "log.span", "log.with_original_ids", "journal.pass_on"),
}
"""The server's own. `join` is behind the invitation."""
PETITIONS = {f"petitions.{n}" for n in ("ask", "waiting", "settle", "has_answers", "take_answers")}
"""Their permissions are tested in tests/campaign/seats/test_petitions.py."""
NO_PARTS = {"history", "name", "ruleset", "seats", "store", "writer"}
"""The attributes of a campaign that offer no operations to a seat."""


def command(table, kind, **values):
    return table.campaign.history.codec.read_command({"kind": kind, **values})


def play(table, who, kind, **values):
    return table.campaign.submit(table.ids[who], command(table, kind, **values))


def story(table):
    return play(table, "owner", "write-story", figure=table.hero, story=STORY)


def question(table):
    table.campaign.seating.set_preferences(table.ids["owner"], real_dice=True)
    play(table, "owner", "roll-dice", figure=table.hero, expression="1d6")
    return table.campaign.asked(table.ids["owner"])[0]


def undone(table):
    story(table)
    table.campaign.undo(table.ids["master"])
    return ()


def fighting(table):
    play(table, "master", "start-fight")
    master = table.ids["master"]
    while asked := table.campaign.asked(master):
        first = asked[0]
        table.campaign.answer(master, first.id, None if first.dice else first.prompt.options[0].key)
    return table.campaign.waiting_for(master)[:1]


def handout(table):
    return (table.campaign.journal.hand_out(table.ids["master"], "Letter", "Come at once.").id,)


def line(table):
    play(table, "owner", "roll-dice", figure=table.hero, expression="1d6")
    return next(table.campaign.chronicle(table.ids["owner"]))


def quote(table):
    return table.campaign.remarks.quote(table.ids["owner"], line(table))


def lost_hero(table):
    table.campaign.seating.release(table.ids["other player"], table.friend)
    return (table.hero,)


def reclaim(table):
    table.campaign.reclaims.ask(table.ids["other player"], *lost_hero(table))
    return (table.campaign.reclaims.waiting(table.ids["master"])[0].id,)


def nothing(_table):
    return ()


READING = """asked chronicle view viewer waiting_for bots.pause_reason corrections.last_move
    corrections.last_throw journal.addressees journal.handouts journal.notes journal.posts
    journal.person log.entries log.evenings recap.story recap.story_during_play remarks.own
    seating.free_characters reclaims.own reclaims.taken_characters"""
OPERATIONS = {
    # Who may, and what prepares the call and gives its arguments.
    **dict.fromkeys(READING.split(), (SEATED, nothing)),
    "answer": (OWNER, lambda t: (question(t).id, 3)),
    "cancel": (MASTER, lambda t: (question(t).action,)),
    "cancel_request": (MASTER, lambda t: (question(t).id,)),
    "redo": (MASTER, undone),
    "submit": (OWNER, lambda t: (command(t, "write-story", figure=t.hero, story=STORY),)),
    "undo": (MASTER, lambda t: story(t) and ()),
    "bots.assign_figure": (MASTER, lambda t: (t.hero, TEMPER)),
    "bots.assign_side": (MASTER, lambda t: (PARTY, TEMPER)),
    "bots.play_alone": (MASTER, nothing),
    "bots.set_fearless": (MASTER, lambda t: (t.hero, True)),
    "bots.set_morale": (MASTER, lambda t: (PARTY, Morale.LOW)),
    "bots.set_pace": (MASTER, nothing),
    "bots.suggestion": (MASTER, fighting),
    "corrections.correct": (
        OWNER,
        lambda t: (t.campaign.answer(t.ids["owner"], question(t).id, 3), 4),
    ),
    "corrections.correctable": (
        OWNER,
        lambda t: t.campaign.answer(t.ids["owner"], question(t).id, 3) and (),
    ),
    "corrections.take_back": ({"owner"}, lambda t: (story(t),)),
    "journal.hand_out": (MASTER, lambda t: ("Letter", "Come at once.")),
    "journal.handout_picture": (SEATED, handout),
    "journal.keep_handouts": (MASTER, lambda t: ("key", [Handout("Letter", "Come at once.")])),
    "journal.remove_handout": (MASTER, handout),
    "journal.removed_handouts": (MASTER, nothing),
    "journal.restore_handout": (MASTER, handout),
    "journal.save_handout": (MASTER, lambda t: ("Letter", "Come at once.")),
    "journal.say": (PEOPLE, lambda t: ("Hello",)),
    "journal.whisper": (PEOPLE - MASTER, lambda t: (t.ids["master"], "Psst")),
    "journal.write_notes": (PEOPLE, lambda t: ("Buy rope.",)),
    "log.as_markdown": (SEATED, lambda t: (date.today(), ENGLISH)),
    "log.newest": (SEATED, lambda t: (5,)),
    "log.reread": (SEATED, lambda t: (line(t),)),
    "reclaims.agree": (MASTER, reclaim),
    "reclaims.ask": ({"other player"}, lost_hero),
    "reclaims.cancel": (PEOPLE - MASTER, nothing),
    "reclaims.decline": (MASTER, reclaim),
    "reclaims.waiting": (MASTER, nothing),
    "remarks.add": ({"owner"}, lambda t: (quote(t), "Too lucky.")),
    "remarks.quote": (PEOPLE, lambda t: (line(t),)),
    "remarks.withdraw": (
        {"owner"},
        lambda t: (t.campaign.remarks.add(t.ids["owner"], quote(t)).id,),
    ),
    "rewinder.redo": (MASTER, undone),
    "rewinder.rewind_before": (MASTER, lambda t: (story(t),)),
    "rewinder.undo": (MASTER, lambda t: story(t) and ()),
    "rewinder.undo_past_writing": (MASTER, lambda t: story(t) and ()),
    "seating.claim": (PEOPLE - MASTER, lambda t: (t.free,)),
    "seating.hand_over": (MASTER, lambda t: (t.hero, t.ids["other player"])),
    "seating.offer": (MASTER, lambda t: (t.free,)),
    "seating.release": (OWNER, lambda t: (t.hero,)),
    "seating.renew_invitation": (MASTER, nothing),
    "seating.save_selection": (PEOPLE, lambda t: (t.hero,)),
    "seating.screen": (MASTER, nothing),
    "seating.set_preferences": (PEOPLE, nothing),
    "seating.sit_out": (MASTER, lambda t: (t.hero,)),
    "seating.withdraw": (MASTER, lambda t: (t.ids["other player"],)),
}


def test_every_method_is_listed(library):
    campaign = Seated(library).campaign
    parts = {f"{name}.": part for name, part in vars(campaign).items() if name not in NO_PARTS}
    methods = {
        prefix + name
        for prefix, part in {"": campaign, **parts}.items()
        for name, _ in inspect.getmembers(part, inspect.isroutine)
        if name[0] != "_"
    }
    assert methods == OPERATIONS.keys() | WITHOUT_A_SEAT | PETITIONS
    for name in WITHOUT_A_SEAT:
        assert "seat" not in inspect.signature(attrgetter(name)(campaign)).parameters


@pytest.mark.parametrize("name", OPERATIONS)
def test_wrong_seats_are_refused_where_a_right_one_succeeds(library, name):
    table, (allowed, prepare) = Seated(library), OPERATIONS[name]
    arguments, before = prepare(table), table.state()

    def call(who):
        result = attrgetter(name)(table.campaign)(table.ids[who], *arguments)
        if inspect.iscoroutine(result):
            return asyncio.run(result)
        return list(result) if inspect.isgenerator(result) else result

    for who in sorted({*SEATED, *STRANGERS} - allowed):
        with pytest.raises(Refusal):
            call(who)
        assert table.state() == before, who
    call(max(allowed))


def test_a_withdrawn_seat_cannot_repeat_a_command_for_its_result(library):
    table = Seated(library)
    order = command(table, "write-story", figure=table.hero, story=STORY)
    table.campaign.submit(table.ids["owner"], order, command_id="once")
    table.campaign.seating.withdraw(table.ids["master"], table.ids["owner"])
    with pytest.raises(Refusal):
        table.campaign.submit(table.ids["owner"], order, command_id="once")


def test_a_figure_changes_hands_in_one_step(library):
    table, holders = Seated(library), []
    campaign = table.campaign
    campaign.subscribers.add(
        lambda: holders.append([s.id for s in campaign.seats.playing(table.hero)])
    )
    campaign.seating.hand_over(table.ids["master"], table.hero, table.ids["other player"])
    assert holders == [[table.ids["other player"]]]
