"""What a format has frozen still reads, and no interface loses anything. Adding is free."""

import pytest
from pydantic import Field, create_model

from tests.released import interfaces, release, shapes
from tests.released.facts import HERE, RELEASES, read_json, todays_folder, write_json
from tischrunde.campaign.storage import schema
from tischrunde.engine import Roll
from tischrunde.tabletop.kept_throws import stored_name

FORMATS = sorted(HERE.glob("format-*"))
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
FIXED = ("sql", "archive", "commit")
"""The containers in which even an addition takes a new format at once."""
INTERNAL = {
    "kerr": """cast-flies item-flies let-fade look-around loose make-room next-phase
        roll-initiative shard-flies strike""",
    "alpha": """consider-interrupt look-around make-room next-phase release roll-initiative
        roll-interrupt strike-as-planned""",
}
"""The commands that only the rules send, for a `shapes.json` that does not list them."""


@pytest.fixture(scope="module")
def today():
    assert todays_folder().exists(), f"Freeze the new format: {release.FREEZE}"
    return shapes.today(todays_folder())


def broken_records(frozen, today):
    """The frozen events and public commands that today's code would not read or accept."""
    internal = frozen.get("internal") or [
        f"{rules} command {kind}" for rules, kinds in INTERNAL.items() for kind in kinds.split()
    ]

    def is_kept(name, old):
        new = today["records"].get(name)
        if new is None or name in today["internal"]:
            return False
        return new["version"] > old["version"] or shapes.still_reads(old["shape"], new["shape"])

    promised = {name: old for name, old in frozen["records"].items() if name not in internal}
    return [name for name, old in promised.items() if not is_kept(name, old)]


def test_what_holds_the_records_still_reads(today):
    for name, old in read_json(todays_folder() / "shapes.json")["containers"].items():
        new = today["containers"][name]
        fits = old == new if name in FIXED else shapes.still_reads(old, new)
        assert fits, [name, *shapes.differences(old, new), release.how_to_freeze()]


@each_format
def test_a_record_that_no_longer_reads_has_a_higher_version(today, folder):
    broken = broken_records(read_json(folder / "shapes.json"), today)
    assert broken == [], "Keep each kind, raise its `version` and teach its `upgrade` the step."


@pytest.mark.parametrize(
    ("name", "may_go"),
    [("kerr event side-named", False), ("kerr command dodge", False), ("kerr command loose", True)],
)
def test_only_internal_commands_may_go(today, name, may_go):
    frozen = read_json(HERE / "format-1/shapes.json")
    without = {key: record for key, record in today["records"].items() if key != name}
    assert broken_records(frozen, today | {"records": without}) == ([] if may_go else [name])


def test_a_public_command_may_not_become_internal(today):
    frozen, name = read_json(HERE / "format-1/shapes.json"), "kerr command dodge"
    assert broken_records(frozen, today | {"internal": [name]}) == [name]


@each_format
def test_rolls_keep_the_names_under_which_throws_are_kept(today, folder):
    gone = set(read_json(folder / "shapes.json").get("rolls", ())) - set(today["rolls"])
    assert gone == set(), 'Give a renamed class `kept_as = "OldName"`.'


def test_a_renamed_roll_is_kept_under_its_old_name():
    class Renamed(Roll):
        kept_as = "Old"

    class Special(Renamed):
        pass

    assert (stored_name(Renamed), stored_name(Special)) == ("Old", "Special")


def test_this_version_has_its_format_on_record():
    assert release.version() in read_json(RELEASES), "Run uv run python -m tests.released.release"


def test_a_release_needs_a_new_format_for_a_new_kind(today, tmp_path, monkeypatch):
    write_json(releases := tmp_path / "releases.json", {"1": schema.newest()})
    write_json(tmp_path / "shapes.json", today)
    monkeypatch.setattr(release, "RELEASES", releases)
    monkeypatch.setattr(release, "todays_folder", lambda: tmp_path)
    monkeypatch.setattr(release, "version", lambda: "2")
    more = today["records"] | {"kerr event comet": {"version": 1, "shape": {}}}
    monkeypatch.setattr(shapes, "today", lambda _folder: today | {"records": more})
    with pytest.raises(SystemExit, match="comet: new\nA new format is due"):
        release.main()
    monkeypatch.setattr(shapes, "today", lambda _folder: today)
    release.main()
    assert read_json(releases) == {"1": schema.newest(), "2": schema.newest()}


@pytest.mark.parametrize(
    ("fields", "same", "reads"),
    [
        ({"points": (int, Field(description="Reworded", title="Too"))}, True, True),
        ({"points": (int, ...), "cause": (str, "")}, False, True),
        (
            {"points": (int, ...), "by": (create_model("By", id=(str, ...)) | None, None)},
            False,
            True,
        ),
        ({"points": (int, ...), "cause": (str, ...)}, False, False),
        ({"points": (str, ...)}, False, False),
        ({"points": (int, Field(le=9))}, False, False),
        ({"damage": (int, 0)}, False, False),
    ],
)
def test_which_changes_count(fields, same, reads):
    old = shapes.flat(create_model("Hurt", points=(int, ...)).model_json_schema())
    new = shapes.flat(create_model("Renamed", **fields).model_json_schema())
    assert (old == new, shapes.still_reads(old, new)) == (same, reads)


def test_no_name_option_or_route_is_taken_away():
    today = interfaces.today()
    for folder in FORMATS:
        for part, promised in read_json(folder / "interfaces.json").items():
            gone = [promise for promise in promised if promise not in today[part]]
            assert gone == [], f"The {part} of {folder.name} promised these. Add; never remove."
