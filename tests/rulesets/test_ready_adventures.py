"""Each ready adventure keeps the promises of its notes and of the docs."""

import os
import re
from functools import cache
from pathlib import Path

import pytest

from tests.rulesets.ready import ReadyAdventure
from tischrunde.board import Lockable
from tischrunde.engine import PARTY, evolve
from tischrunde.rulesets.alpha.rules.character import creation as alpha
from tischrunde.rulesets.kerr.rules.character import creation as kerr
from tischrunde.tabletop.inventory.light import fuel

SAMPLES = {"Watershed": 24, "The Last Shift": 120}
"""Close fights take more of them to come out as documented."""
DOCS = (Path(__file__).parents[2] / "docs/game-masters/adventures.md").read_text(encoding="utf-8")
FOLDERS = {"Watershed": ("kerr", "watershed"), "The Last Shift": ("alpha", "last-shift")}
FIGHTERS = {"Watershed": "Torgga", "The Last Shift": "Berta"}
WARNINGS = {"kerr": kerr.warnings, "alpha": alpha.warnings}


@cache
def ready(title):
    return ReadyAdventure(*FOLDERS[title])


def documented_fights(title):
    section = DOCS.partition(f"### {title}")[2].partition("\n#")[0]
    return re.findall(
        r"\| (.+) \| `(\w+)` \| (\S+) \| (\d+)% \| (\d+)% \| (\S+) \| (\S+) \|", section
    )


@pytest.fixture(params=FOLDERS)
def title(request):
    return request.param


def test_the_characters_would_pass_a_review_and_have_light_for_90_minutes(title):
    adventure = ready(title)
    warnings, characters = WARNINGS[adventure.ruleset.id], adventure.characters.values()
    assert len(characters) == 4
    for figure in characters:
        assert warnings(adventure.world.tables, evolve(figure, approved=False)) == []
        assert figure.items["torch"] * fuel(adventure.world.tables, "torch").burns >= 90


def test_the_notes_name_buttons_as_they_are_labelled(title):
    adventure = ready(title)
    unknown = {label for label in adventure.labels() if not adventure.is_on_screen(*label)}
    # This one is put together from a sign and a span of time.
    assert unknown == {("+10 min", "+10 min")}


def test_every_key_can_be_found(title):
    world = ready(title).world
    objects = (thing for scene in world.scenes.values() for thing in scene.objects.values())
    keys = {lock.key for lock in objects if isinstance(lock, Lockable) and lock.key}
    assert keys
    assert keys <= {thing.name for thing in world.things()}


def test_no_door_can_be_walked_round_beside_its_frame(title):
    boards = [scene.map for scene in ready(title).scenes.values() if scene.board]
    doors = [(board, door) for board in boards for door in board.doors if not door.open]
    assert doors
    for board, door in doors:
        for near, far in board.door_edges(door):
            assert not set(board.neighbours(near)) & set(board.neighbours(far)), door.name


def test_the_notes_give_the_odds_of_the_docs(title):
    notes = ready(title).world.notes.values()
    documented = sorted(row[3:5] for row in documented_fights(title))
    english = (re.findall(r"win (\d+)% of the time, and two (\d+)%", note.en) for note in notes)
    german = (re.findall(r"zu (\d+) %, zwei zu (\d+) %", note.de) for note in notes)
    for found in (english, german):
        assert sorted(odds for in_note in found for odds in in_note) == documented != []


@pytest.mark.parametrize(
    ("title", "row"),
    [pytest.param(title, row, id=row[0]) for title in FOLDERS for row in documented_fights(title)],
)
def test_a_fight_goes_roughly_as_documented(title, row):
    foe, scene, at, *documented = row
    adventure, fighter = ready(title), FIGHTERS[title]
    wanted = int(os.environ.get("TISCHRUNDE_FIGHTS", SAMPLES[title]))
    four = [tuple(adventure.characters)]
    pairs = [(fighter, other) for other in four[0] if other != fighter]
    for parties, wins, fallen in ((four, *documented[0::2]), (pairs, *documented[1::2])):
        series = [
            adventure.fight(scene, at, foe, party, wanted // len(parties), seed)
            for seed, party in enumerate(parties, start=1)
        ]
        fights = sum(result.fights for result in series)
        won = sum(result.wins[PARTY].count for result in series)
        figures = (each for result in series for each in result.figure_results)
        falls = sum(each.falls.count for each in figures if each.figure.side == PARTY)
        print(f"{foe}, {len(parties[0])} characters: {won / fights:.0%}, {falls / fights:.2f}")
        assert won / fights == pytest.approx(int(wins) / 100, abs=0.13)
        assert falls / fights == pytest.approx(float(fallen), abs=0.3)
