"""Nothing that is stored changes without a new format, and no interface loses anything."""

import pytest
from pydantic import Field, create_model

from tests.released import interfaces, shapes
from tests.released.facts import HERE, read_json, todays_folder
from tischrunde.campaign.storage.archive import read_archive, write_archive

FORMATS = sorted(HERE.glob("format-*"))
NEW_FORMAT = """What is stored has changed. If the newest format has been released, add a step to
STEPS in campaign/schema.py (an empty one if no SQL changes) and run
    uv run python -m tests.released.freeze
If it has not, run that with --force. See docs/formats.md. The changes:
"""


@pytest.fixture(scope="module")
def records():
    return shapes.records()


def test_what_is_stored_is_what_this_format_froze(records, tmp_path):
    folder = todays_folder()
    assert folder.exists(), "Freeze the new format: uv run python -m tests.released.freeze"
    write_archive(read_archive(folder / "kerr.zip", tmp_path), tmp_path / "today.zip")
    today = {"containers": shapes.containers(tmp_path / "today.zip"), "records": records}
    changes = list(shapes.differences(read_json(folder / "shapes.json"), today))
    if changes:
        pytest.fail(NEW_FORMAT + "\n".join(changes[:30]), pytrace=False)


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_record_that_no_longer_reads_has_a_higher_version(records, folder):
    broken = [
        name
        for name, old in read_json(folder / "shapes.json")["records"].items()
        if not (new := records.get(name))
        or not (new["version"] > old["version"] or shapes.still_reads(old["shape"], new["shape"]))
    ]
    assert broken == [], "Keep each kind, raise its `version` and teach its `upgrade` the step."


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
