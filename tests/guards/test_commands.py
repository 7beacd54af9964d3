"""Who may send which command. The lists are written out, not taken from the code."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.guards.seated import MASTER, OWNER, PEOPLE, STRANGERS, Seated
from tests.play.any_command import CommandMaker
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.i18n import Refusal

ALLOWED = {"people": PEOPLE, "owner": OWNER, "master": MASTER, "nobody": set()}
SHARED = {
    "people": "add-character",
    "owner": """propose-deed withdraw-deed
        buy change-weapon collect drop give give-order light load loot put-out roll-dice
        sell set-portrait shoot surrender use-skill wear write-story rework-character
        mount dismount
        open shut turn-key pick-lock break-open take-out put-in lay-out-contents tend-lamp
        manoeuvre follow search search-at disarm-trap ask-to-leave
        discard-light write-down-thing use-up-thing drop-thing take-treasure share-money""",
    "master": """allow-deed call-for-check do-deed opposed-check turn-down-deed
        add-people change-side rename-figure set-unaware come-to-blows clear-battlefield
        add-creatures add-stranger all-attack approve brawl change-rules come-back
        copy-scene delete-scene dictate-roll edit-figure end-condition end-fight end-moves grant
        harm heal name-side paint paint-fog pass-time place prepare-scene remove-figure
        set-darkness set-darkvision
        set-condition set-entrance set-fog set-health set-hidden set-scene-picture set-secret
        set-note set-random-table delete-random-table roll-random-table read-out-random-result
        bring-random-creatures lay-out-random-loot
        set-object remove-object add-contents set-look dig fill-in draw-wall erase-walls
        spring-trap let-pass work-trap settle-search take-exit deny-exit read-aloud
        work-object
        move-spotlight send-figures set-mount bring-adventure
        show-scene sit-out start-fight station switch-modifier
        add-treasure remove-treasure lay-out-treasure hide-treasure lay-out-spoils edit-thing
        take-away-thing
        update-figures turn-down set-shop travel import-map work-object
        add-stock change-stock haggle remove-stall remove-stock set-stall""",
    "nobody": "unseat notice look-around make-room next-phase regroup roll-initiative "
    "close-moot-incidents run-course",
}
OWN = {
    "kerr": {
        "owner": """attack cast charge-shard check choose-form disengage dodge drop-skill-proposal
            first-aid flee force-retreat gather give-command go-down hand-shard pick-up
            propose-skill run shift-shield stand-by stand-up teach-tricks use-item use-shard
            yield cast-at-object""",
        "master": """add-companion allow-learning allow-skill-proposal ask-for-check copy-figure
            give-initiative-bonus grant-magic grant-shard save-creature set-ambience set-master
            stop-learning teach""",
        "nobody": "cast-flies item-flies let-fade loose shard-flies strike try-manoeuvre",
        "people": "next-turn",
    },
    "alpha": {
        "owner": """alpha-cast-spell declare interrupt leave level-up list-oddments make-save move
            parry pass raise-skill roll-attributes roll-hit-points
            restore-built-values strike""",
        "master": "ask-for-saves award-experience",
        "nobody": "consider-interrupt release roll-interrupt strike-as-planned",
    },
}


def senders(rules):
    lists = (*SHARED.items(), *OWN[rules].items())
    return {kind: ALLOWED[who] for who, kinds in lists for kind in kinds.split()}


@pytest.fixture(params=COMPLETE_RULE_SETS)
def table(library, request):
    return Seated(library, request.param)


def example(table, kind):
    """A command of this kind for the hero, with nothing that needs the game master's consent."""
    command = CommandMaker(table.campaign.world, random.Random(kind.kind)).make(kind)
    plain = {"figure": table.hero, "overrule": False, "price": None}
    return replace(command, **{k: v for k, v in plain.items() if k in vars(command)})


def admitted(table, command):
    """The callers who may send it. A stale moment stops it right after the permission check."""
    before, codes = table.state(), {}
    for name, seat in table.ids.items():
        with pytest.raises(Refusal) as refused:
            table.campaign.submit(seat, command, moment="long ago")
        codes[name] = refused.value.code
    found = {name for name, code in codes.items() if code == "stale"}
    for name in codes.keys() - found:
        with pytest.raises(Refusal) as refused:
            table.campaign.submit(table.ids[name], command)
        assert refused.value.code == ("no-seat" if name in STRANGERS else "forbidden")
    assert table.state() == before
    return found


def test_every_command_is_listed_and_refuses_every_wrong_seat(table):
    commands, allowed = table.campaign.history.codec.commands, senders(table.campaign.ruleset.id)
    # An action of a figure's turn is its owner's, so a new one need not be listed.
    allowed = {name: OWNER for name, c in commands.items() if hasattr(c, "candidates")} | allowed
    assert commands.keys() == allowed.keys(), "Say above who may send the new command."
    for name, kind in commands.items():
        command = example(table, kind)
        assert admitted(table, command) == allowed[name], name
        assert admitted(table, replace(command, overrule=True)) == allowed[name] & MASTER, name


@pytest.mark.parametrize("name", ["buy", "sell"])
def test_only_the_game_master_names_a_price(table, name):
    command = example(table, table.campaign.history.codec.commands[name])
    assert admitted(table, replace(command, price=Decimal(0))) == MASTER
