"""Seeded random evenings under every rule set. TISCHRUNDE_EVENINGS sets how many."""

import os
import re
from collections import Counter, defaultdict
from contextlib import closing, suppress
from itertools import islice

import pytest

from tests.play.evening import MARKER, WEIGHTS, Evening
from tests.play.random_play import worded
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.chronicle.remarks import can_be_marked
from tischrunde.campaign.history import tree
from tischrunde.campaign.recap.markdown import as_markdown
from tischrunde.campaign.storage.store import Store
from tischrunde.engine import Aim
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.playtest.evenings import read_campaign
from tischrunde.playtest.paper import report_document
from tischrunde.playtest.report import make_report
from tischrunde.printing import pdf

EVENINGS = int(os.environ.get("TISCHRUNDE_EVENINGS", "3"))
FIRST_SEED = int(os.environ.get("TISCHRUNDE_FIRST_SEED", "0"))
STEPS = sum(WEIGHTS.values())


def all_that_reaches(campaign, seat, entries):
    """What the pages and the API are made of, as text, with so many entries of the log."""
    view, rules = campaign.view(seat), campaign.ruleset
    own = campaign.seats[seat].figures
    things = [
        *(line for entry in islice(campaign.chronicle(seat), entries) for line in entry.lines),
        *(asked.prompt for asked in campaign.asked(seat)),
        *(rules.card(view, figure) for figure in view.figures),
        *(offer for figure in own for offer in rules.offers(view, figure, Aim())),
        *rules.table_offers(view, campaign.viewer(seat)),
        *campaign.journal.addressees(seat),
        *campaign.journal.handouts(seat),
    ]
    with suppress(Refusal):
        things.append(campaign.corrections.correctable(seat))
    status, stories = rules.status(view), (False, True) if entries is None else ()
    return " ".join(
        [
            campaign.history.codec.write_world(view).decode(),
            campaign.journal.notes(seat),
            *worded(*things),
            *(as_markdown(campaign.recap.story(seat, shared=it), ENGLISH) for it in stories),
            *(post.text for post in campaign.journal.posts(seat)),
            *map(ENGLISH, status.steps if status else ()),
        ]
    )


def state(campaign):
    def of(seat):
        lines = [entry.lines for entry in islice(campaign.chronicle(seat.id), 12)]
        asked = [(asked.id, asked.prompt) for asked in campaign.asked(seat.id)]
        return seat.figures, lines, asked

    return campaign.world, campaign.rewinder.can_redo, [of(seat) for seat in campaign.seats]


def check_seats(evening):
    assert not evening.reused, "An id names two figures."
    for seat in evening.audience:
        in_game = evening.holdings(seat) & evening.world.figures.keys()
        assert set(evening.campaign.seats[seat].figures) <= in_game


def check_places(world):
    """Whoever has a hex has it on the map of their scene."""
    for figure in world.figures.values():
        if figure.at is not None:
            assert figure.at in (world.scenes[figure.scene].board or ()), figure.id


def check_secrets(evening, step):
    """The whole log is read for one seat at a time, since that takes longest."""
    for number, seat in enumerate(evening.audience):
        entries = None if step % len(evening.audience) == number else 12
        got = all_that_reaches(evening.campaign, seat, entries) + " ".join(evening.notices[seat])
        leaked = set(MARKER.findall(got)) - evening.allowed[seat]
        assert not leaked, re.findall(f".{{0,80}}(?:{'|'.join(leaked)}).{{0,80}}", got)[:3]


def check_numbers(evening, met, numbers_seen):
    """No creature in sight has a higher number than a like one that nobody has seen."""
    creatures = [figure for figure in evening.world.figures.values() if figure.creature]
    named = {f.id: re.fullmatch(r"(.*?)(?: (\d+))?", f.name.en).groups("1") for f in creatures}
    in_sight = [figure.id for figure in creatures if evening.in_plain_sight(figure)]
    for figure in in_sight:
        numbers_seen[named[figure][0]].add(named[figure][1])
    for figure in set(in_sight) - met:
        stem, number = named[figure]
        unseen = {n for s, n in named.values() if s == stem} - numbers_seen[stem]
        assert not met or all(int(other) > int(number) for other in unseen)
    met.update(in_sight)


def check_undo_and_redo(evening, scratch):
    """On a copy of the file, so this is a restart too, and the evening goes on undisturbed."""
    live = evening.campaign
    scratch.write_bytes(live.store.path.read_bytes())
    with closing(Store(scratch)) as store:
        copy, before = Campaign(store), state(live)
        assert state(copy) == before
        if copy.rewinder.undo_target is not None:
            copy.undo(evening.master)
            copy.redo(evening.master)
            assert state(copy) == before


def check_remarks(evening):
    """Whichever of the game master's lines a player marks, its quote tells no secret."""
    campaign = evening.campaign
    for entry in islice(filter(can_be_marked, campaign.chronicle(evening.master)), 40):
        for seat in evening.players:
            with suppress(Refusal):
                quote = campaign.remarks.quote(seat, entry)
                assert set(MARKER.findall(quote.wording.en)) <= evening.allowed[seat]
                campaign.remarks.add(seat, quote)


def check_report(campaign):
    """Each attack that stands is a use with its odds, and the report has words for all."""
    evenings = read_campaign(campaign.store.path)
    steps = (step for commit in campaign.history.backwards() for step in commit.steps)
    kinds = Counter(event.kind for step in steps for event in step.events)
    made = [use.what for use in evenings.uses if use.what.subject.table != "manoeuvres"]
    released = kinds["spell-released"] + kinds["alpha-spell-released"]
    assert sum(use.set_aside != "astray" for use in made) == kinds["attacked"] + released
    assert [use for use in made if use.set_aside == "older"] == []
    assert sum(fight.over for fight in evenings.fights) == kinds["fight-ended"]
    for split in (None, len(evenings.rule_changes) or None):
        assert pdf._to_json(report_document(make_report(evenings, split)), GERMAN)


def play_checked(evening, seed, scratch, also=lambda: None):
    """Plays the whole evening, with all checks after each step."""
    met, numbers_seen, deeds = set(), defaultdict(set), []
    try:
        check_numbers(evening, met, numbers_seen)
        for step in range(STEPS):
            deeds.append(evening.step())
            check_seats(evening)
            check_places(evening.world)
            check_secrets(evening, step)
            check_numbers(evening, met, numbers_seen)
            check_undo_and_redo(evening, scratch)
            also()
        check_remarks(evening)
        check_report(evening.campaign)
    except Exception as error:
        error.add_note(f"Seed {seed}, step {len(deeds)}, after {deeds[-6:]}")
        raise
    finally:
        evening.library.close()


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_nothing_leaks_and_undo_then_redo_changes_nothing(rules, tmp_path, monkeypatch):
    monkeypatch.setattr(tree, "EVENTS_PER_SNAPSHOT", 60)
    done = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + EVENINGS):
        evening = Evening(rules, seed, tmp_path / str(seed))
        play_checked(evening, seed, tmp_path / "copy")
        done += evening.done
    assert done.keys() == WEIGHTS.keys()
