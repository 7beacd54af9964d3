import json
import random
from contextlib import closing

import pytest

from tests.rulesets.extra import EXTRA_RULE_SETS
from tischrunde.campaign import Library
from tischrunde.cli import run
from tischrunde.engine import FOES, PARTY
from tischrunde.engine.bots import Temper
from tischrunde.registry import RULE_SETS, ruleset_named


@pytest.fixture
def library(tmp_path):
    """Open, as a running server has it."""
    with closing(Library(tmp_path / "data", random.Random(1))) as library:
        yield library


@pytest.fixture
def report(library, capsys):
    def report(*options, lang="en", status=0):
        assert run(["report", "--data", str(library.folder), "--lang", lang, *options]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in options else out or err

    return report


def fought(library, rules):
    campaign = library.start_skirmish(ruleset_named(rules))
    master = campaign.seats.game_master.id
    for side in (PARTY, FOES):
        campaign.bots.assign_side(master, side, Temper.BOLD)
    campaign.submit(master, campaign.ruleset.start_fight())
    while campaign.bots.step():
        pass
    return campaign


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_reads_a_campaign_in_play_and_changes_nothing(library, report, tmp_path):
    campaign = fought(library, "kerr")
    master = campaign.seats.game_master.id
    quote = campaign.remarks.quote(master, next(campaign.chronicle(master)))
    campaign.remarks.add(master, quote, "[bold]Too \x1b[31mshort")
    before = files(library.folder)
    text = report(campaign.name.en, "--pdf", str(tmp_path / "report.pdf"))
    assert "[bold]Too \ufffd[31mshort" in text
    assert "Too little to tell" in text
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert "Testspielbericht" in report(lang="de")
    data = report("--json")
    assert data["campaign"] == campaign.store.path.stem
    assert data["periods"][0]["weapons"]["axe"]["uses"] > 0
    assert report("--json", "--players", "people")["periods"][0]["weapons"] == {}
    assert files(library.folder) == before


def test_a_rule_set_without_a_part_of_its_own_has_its_fights(library, report, monkeypatch):
    monkeypatch.setitem(RULE_SETS, "kerrling", EXTRA_RULE_SETS["kerrling"])
    fought(library, "kerrling")
    (period,) = report("--json")["periods"]
    assert ([fight["over"] for fight in period["fights"]], period["weapons"]) == ([True], {})
    assert "Length of fights" in report()


def test_bad_input_names_its_cause(library, report):
    assert "no readable campaign" in report(status=2)
    campaign = library.start_skirmish(ruleset_named("alpha"))
    assert "No fight has been played" in report()
    assert "Say which campaign" in report("Nowhere", status=2)
    assert "has not changed its rules" in report("--split", "1", status=2)
    assert "people" in report("--players", "cats", status=2)
    campaign.store.save("UPDATE commits SET body = '{}'")
    assert "damaged" in report(status=2)
