from string import Formatter

import pytest

from scripts.catalogues import SOURCE, german_catalogues, messages_by_catalogue, read


@pytest.fixture(scope="module")
def used():
    return set().union(*messages_by_catalogue().values())


@pytest.fixture(scope="module")
def catalogues():
    return {path: read(path) for path in SOURCE.rglob("*.po")}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_every_message_has_german(used):
    german = read(*german_catalogues())
    assert used
    assert [key for key in used if not german.get(key)] == []


def test_translations_keep_their_placeholders(catalogues):
    assert [
        (path.name, translation)
        for path, entries in catalogues.items()
        for (_, template), translation in entries.items()
        if translation and placeholders(translation) != placeholders(template)
    ] == []


def test_no_entry_is_unused(used, catalogues):
    assert [key for entries in catalogues.values() for key in entries if key not in used] == []


def test_each_rule_set_has_its_own_messages(catalogues):
    assert {path: set(catalogues[path]) for path in german_catalogues()} == messages_by_catalogue()


def test_catalogues_that_share_a_message_agree(catalogues):
    german = read(*german_catalogues())
    entries = (entry for path in german_catalogues() for entry in catalogues[path].items())
    assert [key for key, translation in entries if translation != german[key]] == []
