"""What holds for every report: time, bots, too little to tell, remarks and older campaigns."""

import lzma
import random
from fractions import Fraction
from pathlib import Path

import pytest

from tests.playtest.scripted import Script
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.rulesets.kerr.arena import Arena
from tischrunde.campaign import Campaign
from tischrunde.engine import FOES, PARTY
from tischrunde.engine.bots import Temper
from tischrunde.i18n import ENGLISH, GERMAN, Refusal
from tischrunde.playtest.data import report_data
from tischrunde.playtest.evenings import read_campaign, read_evenings
from tischrunde.playtest.fights import PlayedFight
from tischrunde.playtest.paper import report_document
from tischrunde.playtest.report import make_report
from tischrunde.playtest.sections import sections
from tischrunde.playtest.tallies import MIN_ROLLS, Lengths, Total, change_in_turns
from tischrunde.playtest.uses import Outcome
from tischrunde.printing.pdf import render
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.checks import MakeCheck
from tischrunde.rulesets.kerr.rules.combat.melee import Attack
from tischrunde.rulesets.kerr.rules.combat.turn import EndFight, StartFight
from tischrunde.rulesets.kerr.rules.improvising import Brawl
from tischrunde.rulesets.kerr.rules.offers.menu import AllAttack
from tischrunde.tabletop.free_rolls import RollDice

ROOT = Path(__file__).parents[2]


def duel():
    weapons = {"A": {"weapon": "sword", "st": 99}, "b": {"weapon": "club", "st": 99}}
    return Script("kerr", Arena("A b", start=False, rulings={"forced_retreats": False}, **weapons))


def words(report, say=ENGLISH):
    return "\n".join(
        say(part)
        for section in sections(report)
        for part in (
            *(section.title, *section.notes, *section.columns),
            *(part for line in section.lines for part in (*line.cells, *line.details)),
        )
    )


def mark(s, text, **more):
    remarks = s.campaign.remarks
    quote = remarks.quote(s.master, next(s.campaign.chronicle(s.master)))
    remarks.add(s.master, quote, text, **more)


def test_a_fights_time_leaves_a_break_out():
    s = duel()
    s.do(StartFight())
    s.do(Attack("A", "b"), 15)
    s.do(EndFight())
    commits = [commit.id for commit in s.campaign.history.backwards()][::-1]
    # A minute between all moves, but three hours before the last.
    for minutes, commit in zip([*range(len(commits) - 1), 180], commits, strict=True):
        statement = "UPDATE commits SET made = datetime('2026-05-01 12:00', ?) WHERE id = ?"
        s.campaign.store.save(statement, f"+{minutes} minutes", commit)
    (fight,) = s.data()["periods"][0]["fights"]
    assert (fight["seconds"], fight["time"]) == (4 * 60, "2026-05-01T12:01:00+00:00")
    s.campaign.store.save("UPDATE commits SET made = 'never' WHERE id = ?", commits[3])
    assert s.data()["periods"][0]["fights"][0]["seconds"] is None


def test_bots_are_told_from_people_move_by_move():
    s = duel()
    s.campaign.bots.assign_side(s.master, FOES, Temper.BOLD)
    s.do(StartFight())
    s.do(Attack("A", "b"), 15)
    while s.world.fight.turn == 1:
        assert s.campaign.bots.step()
    s.campaign.bots.assign_side(s.master, FOES, None)
    s.throw()
    s.do(Attack("A", "b"), 15)
    s.do(AllAttack(("b",)), 15)

    def uses(players):
        rows = s.data(players=players)["periods"][0]["weapons"]
        return {key: (row["uses"], row["by_bots"]) for key, row in rows.items()}

    assert uses("all") == {"sword": (2, 0), "club": (2, 1)}
    assert uses("people") == {"sword": (2, 0), "club": (1, 0)}
    assert uses("bots") == {"club": (1, 1)}
    assert s.data()["periods"][0]["fights"][0]["played_by"] == "both"
    assert s.data(players="bots")["periods"][0]["fights"] == []


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_fair_dice_keep_the_promises(rules):
    ruleset, hits, damage = ruleset_named(rules), [], []
    for seed in range(5):
        opening = ruleset.skirmish(ruleset.load_tables())
        campaign = Campaign.create(None, ruleset, *opening, random.Random(seed))
        master = campaign.seats.game_master.id
        for side in (PARTY, FOES):
            campaign.bots.assign_side(master, side, Temper.BOLD)
        campaign.submit(master, ruleset.start_fight())
        while campaign.bots.step():
            pass
        evenings = read_evenings(campaign.store)
        assert [fight.played_by for fight in evenings.fights] == ["bots"]
        assert Lengths.of(evenings.fights).seconds is None
        assert all(use.by_bot for use in evenings.uses)
        hits += (outcome for use in evenings.uses for outcome in use.what.hits)
        damage += (outcome for use in evenings.uses for outcome in use.what.damage)
    for total in map(Total.of, (hits, damage)):
        assert total.rolled > 60
        assert abs(total.actual - total.expected) < 2 * total.luck


@pytest.mark.parametrize(
    ("hits", "tries", "verdict"),
    [
        (MIN_ROLLS - 1, MIN_ROLLS - 1, "too_few"),
        (14, 20, "as_promised"),
        (15, 20, "above"),  # 15 or more of 20 coins fall heads in 2.1 % of all cases.
        (6, 20, "as_promised"),
        (5, 20, "below"),
    ],
)
def test_a_verdict_takes_enough_rolls_and_more_than_luck(hits, tries, verdict):
    outcomes = (Outcome.of_try(number < hits, Fraction(1, 2)) for number in range(tries))
    assert Total.of(outcomes).verdict == verdict


def test_certain_hits_are_no_rolls():
    assert Total.of([Outcome.of_try(True, Fraction(1))] * 50).verdict == "too_few"


def test_loaded_dice_show():
    s = duel()
    s.do(Brawl("A", "b"), 15)
    assert "too few to tell" in words(s.report())
    for _blow in range(MIN_ROLLS):
        s.do(Brawl("A", "b"), 15)
    assert "less than luck explains" in words(s.report())


def test_lengths_are_compared_only_with_enough_fights_on_both_sides():
    def lengths(*turns):
        name = Arena("A b").world.sides[PARTY]
        return Lengths.of(PlayedFight(1, 2, None, None, count, winner=name) for count in turns)

    short = lengths(2, 3, 3, 4, 3)
    assert change_in_turns(short, lengths(9, 9, 9, 9)) is None
    assert change_in_turns(short, lengths(2, 6, 3, 4, 3)).within_noise
    longer = change_in_turns(short, lengths(7, 8, 8, 9, 8))
    assert (longer.change, longer.within_noise) == (5, False)


def test_remarks_are_gathered_by_rule_and_outlive_their_line():
    s = duel()
    s.do(RollDice("1d6"), 3)
    mark(s, "No rule")
    s.do(Brawl("A", "b"), 10, 7)
    mark(s, "Too much", article="damage")
    s.change("weapons.sword.damage", "1d4")
    s.do(Brawl("A", "b"), 15)
    mark(s, "Too hard")
    mark(s, "#panic() <b>$x$")
    s.campaign.undo(s.master)
    remarks = s.data(split=1)["remarks"]
    assert [(r["article"], r["text"], r["undone"], r["period"]) for r in remarks] == [
        ("attack", "Too hard", True, 1),
        ("attack", "#panic() <b>$x$", True, 1),
        ("damage", "Too much", False, 0),
        (None, "No rule", False, 0),
    ]
    assert remarks[2]["line"].startswith("A strikes b · 10 against 12 · hit")
    assert "die Zeile wurde zurückgenommen" in words(s.report(), GERMAN)
    assert render(report_document(s.report(1)), GERMAN).startswith(b"%PDF")


def test_a_corrected_line_keeps_its_remark():
    s = duel()
    s.do(Brawl("A", "b"), 15)
    mark(s, "Mistyped?")
    s.campaign.corrections.correct(s.master, s.campaign.history.head.id, 14)
    assert [remark["undone"] for remark in s.data()["remarks"]] == [False]


def test_only_a_cancelling_of_its_own_counts_as_overruling():
    s = duel()
    s.do(Brawl("A", "b"))
    s.campaign.cancel(s.master, s.campaign.asked(s.master)[0].action)
    s.do(MakeCheck("A", "iq"))
    s.campaign.seating.sit_out(s.master, "A")
    assert s.campaign.asked(s.master) == []
    assert [each["kind"] for each in s.data()["periods"][0]["overrulings"]] == ["cancelled"]


def test_an_attack_that_todays_rules_play_differently_is_counted_without_odds():
    s = duel()
    s.do(Brawl("A", "b"), 10, 7)
    s.campaign.store.save("""UPDATE commits SET body = replace(body, '"base":12', '"base":13')""")
    row = s.data()["periods"][0]["weapons"]["sword"]
    assert (row["uses"], row["hits"]["count"], row["set_aside"]) == (1, 0, {"older": 1})


def test_a_split_needs_its_rule_change():
    s = duel()
    with pytest.raises(Refusal, match="has not changed its rules"):
        s.report(1)
    s.change("weapons.sword.damage", "1d4")
    with pytest.raises(Refusal, match="from 1 to 1"):
        s.report(2)
    s.campaign.undo(s.master)
    assert s.data()["rule_changes"] == []


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_a_campaign_of_format_1_has_its_odds_and_stays_as_it_is(rules, tmp_path):
    stored = lzma.decompress((ROOT / f"tests/released/format-1/{rules}.tischrunde.xz").read_bytes())
    (path := tmp_path / "old.tischrunde").write_bytes(stored)
    evenings = read_campaign(path)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], stored)
    assert len(evenings.uses) > 50
    assert [use for use in evenings.uses if use.what.set_aside == "older"] == []
    for split in (None, len(evenings.rule_changes)):
        report = make_report(evenings, split)
        assert report_data(report, GERMAN)["periods"][0]["fights"]
        assert render(report_document(report), GERMAN).startswith(b"%PDF")


@pytest.mark.parametrize("rules", ["kerr", "alpha"])
def test_each_counted_ruling_is_a_question_of_the_book_and_in_the_docs(rules):
    ruleset, docs = (
        ruleset_named(rules),
        (ROOT / "docs/playtest-data.md").read_text(encoding="utf-8"),
    )
    assert ruleset.playtest().OCCASIONS.keys() <= ruleset.book().questions.keys()
    campaign = Campaign.create(None, ruleset, *ruleset.skirmish(ruleset.load_tables()))
    occasions = read_evenings(campaign.store).occasions
    rows = [f"| `{key}` | {ENGLISH(each.counts)} |".casefold() for key, each in occasions.items()]
    assert [row for row in rows if row not in docs.casefold()] == []
