"""Who may call which method of a campaign."""

import inspect
from datetime import date

import pytest

from tests.guards.seated import MASTER, OWNER, PEOPLE, SEATED, STRANGERS, Seated
from tischrunde.campaign import Campaign
from tischrunde.engine import PARTY
from tischrunde.engine.bots import Temper
from tischrunde.i18n import Language, Refusal

ENGLISH, TEMPER = Language("en"), next(iter(Temper))
STORY = {"biography": "Born at sea."}
WITHOUT_A_SEAT = {
    *("announce", "bot_of", "bot_turn", "found", "join", "play_bot", "step_bots", "subscribe"),
}
"""The server's own. `join` is behind the invitation."""


def command(table, kind, **values):
    return table.campaign.history.codec.read_command({"kind": kind, **values})


def play(table, who, kind, **values):
    return table.campaign.submit(table.ids[who], command(table, kind, **values))


def story(table):
    return play(table, "owner", "write-story", figure=table.hero, story=STORY)


def question(table):
    table.campaign.prefer(table.ids["owner"], real_dice=True)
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
    return (table.campaign.hand_out(table.ids["master"], "Letter", "Come at once.").id,)


def nothing(_table):
    return ()


READING = """asked bot_trouble chronicle company evenings free_characters handouts last_move
    last_throw notes posts view viewer waiting_for"""
OPERATIONS = {
    # Who may, and what prepares the call and gives its arguments.
    **dict.fromkeys(READING.split(), (SEATED, nothing)),
    "answer": (OWNER, lambda t: (question(t).id, 3)),
    "cancel": (MASTER, lambda t: (question(t).action,)),
    "cancel_request": (MASTER, lambda t: (question(t).id,)),
    "claim": (PEOPLE - MASTER, lambda t: (t.free,)),
    "correct": (OWNER, lambda t: (t.campaign.answer(t.ids["owner"], question(t).id, 3), 4)),
    "correctable": (OWNER, lambda t: t.campaign.answer(t.ids["owner"], question(t).id, 3) and ()),
    "hand_out": (MASTER, lambda t: ("Letter", "Come at once.")),
    "hand_over": (MASTER, lambda t: (t.hero, t.ids["other player"])),
    "hand_side_to_bot": (MASTER, lambda t: (PARTY, TEMPER)),
    "hand_to_bot": (MASTER, lambda t: (t.hero, TEMPER)),
    "handout_picture": (SEATED, handout),
    "offer": (MASTER, lambda t: (t.free,)),
    "pace_bots": (MASTER, nothing),
    "play_alone": (MASTER, nothing),
    "prefer": (PEOPLE, nothing),
    "record": (SEATED, lambda t: (date.today(), ENGLISH)),
    "redo": (MASTER, undone),
    "release": (OWNER, lambda t: (t.hero,)),
    "remove_handout": (MASTER, handout),
    "removed_handouts": (MASTER, nothing),
    "renew_invitation": (MASTER, nothing),
    "restore_handout": (MASTER, handout),
    "rewind_before": (MASTER, lambda t: (story(t),)),
    "save_handout": (MASTER, lambda t: ("Letter", "Come at once.")),
    "save_selection": (PEOPLE, lambda t: (t.hero,)),
    "say": (PEOPLE, lambda t: ("Hello",)),
    "screen": (MASTER, nothing),
    "sit_out": (MASTER, lambda t: (t.hero,)),
    "submit": (OWNER, lambda t: (command(t, "write-story", figure=t.hero, story=STORY),)),
    "suggestion": (MASTER, fighting),
    "take_back": ({"owner"}, lambda t: (story(t),)),
    "undo": (MASTER, lambda t: story(t) and ()),
    "whisper": (PEOPLE - MASTER, lambda t: (t.ids["master"], "Psst")),
    "withdraw": (MASTER, lambda t: (t.ids["other player"],)),
    "write_notes": (PEOPLE, lambda t: ("Buy rope.",)),
}


def test_every_method_is_listed():
    methods = {name for name, _ in inspect.getmembers(Campaign, inspect.isroutine)}
    assert {name for name in methods if name[0] != "_"} == OPERATIONS.keys() | WITHOUT_A_SEAT
    for name in WITHOUT_A_SEAT:
        assert "seat" not in inspect.signature(getattr(Campaign, name)).parameters


@pytest.mark.parametrize("name", OPERATIONS)
def test_wrong_seats_are_refused_where_a_right_one_succeeds(library, name):
    table, (allowed, prepare) = Seated(library), OPERATIONS[name]
    arguments, before = prepare(table), table.state()

    def call(who):
        result = getattr(table.campaign, name)(table.ids[who], *arguments)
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
    table.campaign.withdraw(table.ids["master"], table.ids["owner"])
    with pytest.raises(Refusal):
        table.campaign.submit(table.ids["owner"], order, command_id="once")


def test_a_figure_changes_hands_in_one_step(library):
    table, holders = Seated(library), []
    campaign = table.campaign
    campaign.subscribe(lambda: holders.append([s.id for s in campaign.seats.playing(table.hero)]))
    campaign.hand_over(table.ids["master"], table.hero, table.ids["other player"])
    assert holders == [[table.ids["other player"]]]
