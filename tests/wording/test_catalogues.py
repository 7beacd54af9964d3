from string import Formatter

import pytest

from scripts.catalogues import WORDING, packages_by_message, read


@pytest.fixture(scope="module")
def used():
    return packages_by_message()


@pytest.fixture(scope="module")
def catalogues():
    return {path: read(path) for path in WORDING.rglob("*.po")}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_every_message_has_german(used):
    german = read(*(WORDING / "de").glob("*.po"))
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
