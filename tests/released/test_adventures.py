"""Every frozen adventure file comes in, and brings what it brought."""

import pytest

from tests.released.adventures import adventure_facts, with_adventure
from tests.released.facts import HERE, read_json, todays_folder

FROZEN = sorted(HERE.glob("format-*/adventures/*.zip"))


def test_todays_format_has_some():
    assert any(todays_folder() in file.parents for file in FROZEN)


@pytest.mark.parametrize("file", FROZEN, ids=lambda file: f"{file.parts[-3]}-{file.stem}")
def test_the_file_comes_in(file):
    rules = file.stem.partition("-")[0]
    facts = read_json(file.with_name(f"{rules}.json"))
    assert adventure_facts(with_adventure(rules, file.read_bytes())) == facts
