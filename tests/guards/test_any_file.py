"""Good files, damaged at random: each reads or is refused. TISCHRUNDE_EXAMPLES asks for more."""

import os
import random
import re
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.campaign.adventures.sample import bring_in, pictures, sample, sample_text
from tests.guards.seated import Seated
from tests.guards.served import picture
from tests.rulebook.spreadsheets.one_file import import_file
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign.pictures import uploads
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.dice import parse
from tischrunde.i18n import Language, Refusal
from tischrunde.lab.fights.scenario_file import read_scenario
from tischrunde.registry import ruleset_named
from tischrunde.rulebook import parse_toml, with_house_rules
from tischrunde.rulebook.spreadsheets.writing import section_csv
from tischrunde.rulebook.tables.outline import sections
from tischrunde.tabletop.map.pictures import SCENE, TOKEN

EXAMPLES = int(os.environ.get("TISCHRUNDE_EXAMPLES", "5"))
FOLDER = Path(__file__).parents[2] / "examples"
LANGUAGES = Language("de"), Language("en")
ODD = [
    *("0", "-1", "1.5", "7,5", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "²", "٣", "−", "1/0"),
    *("true", "null", "[]", "{}", "[[]]", "[1, 2]", "{a = 1}", "1979-05-27", "07:32:00", ";", "\t"),
    *('""', '" "', '"\\u0000"', '"\\ud800"', '"{x}"', '"0w0"', '"1000w1000"', '"..."', '"', "\0"),
]
WORD = re.compile(rb'"[^"\n]*"|\[[^\[\]\n]*\]|[\w.\x80-\xff]+')


def damaged(data, rng):
    """Damage a file, mostly by swapping a word, so that the syntax holds and more is reached."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        words, at, how = list(WORD.finditer(data)), rng.randint(0, len(data)), rng.random()
        if words and how < 0.75:
            old = rng.choice(words)
            new = rng.choice(ODD).encode() if how < 0.5 else rng.choice(words)[0]
            data = data[: old.start()] + new + data[old.end() :]
        elif how < 0.85:
            lines = data.splitlines(keepends=True) or [b""]
            lines[rng.randrange(len(lines))] = rng.choice([b"", rng.choice(lines)])
            data = b"".join(lines)
        else:
            data = data[:at] + rng.randbytes(1) + (data[at + 1 :] if how < 0.97 else b"")
    return data


def withstands(read, *originals, weight=20):
    for original in originals:
        read(original)
    refused = 0
    for seed in range(count := EXAMPLES * weight):
        rng = random.Random(seed)
        data = damaged(rng.choice(originals), rng)
        try:
            read(data)
        except Refusal as refusal:
            assert all(say(refusal).encode() for say in LANGUAGES)
            refused += 1
        except Exception as error:
            error.add_note(f"Seed {seed}: {data[:2000]!r}")
            raise
    print(f"{count} inputs, {refused} refused")
    assert refused


def examples(*names):
    return [(FOLDER / f"{name}.toml").read_bytes() for name in names]


def test_dice():
    typed = (b"2 W 6 + 1", b"3W6 vs 12", b"4w6 Rettung", b"1 d 12 - 1 d 4")
    withstands(lambda data: str(parse(data.decode(errors="replace"))), *typed, weight=200)


@pytest.mark.parametrize(
    ("rules", "names"), [("kerr", ("alrik", "fenja", "ylva")), ("alpha", ("brandt", "hilde"))]
)
def test_characters(rules, names):
    ruleset = ruleset_named(rules)
    tables = ruleset.load_tables()

    def read(data):
        figure = ruleset.read_character(parse_toml(data, "file"), tables, "file")
        ruleset.write_character(figure, tables)

    withstands(read, *examples(*names))


def test_house_rules():
    tables = ruleset_named("kerr").load_tables()
    withstands(
        lambda data: with_house_rules(tables, parse_toml(data, "file"), "file", "kerr"),
        *examples("house-rules"),
    )


def test_scenarios(tmp_path):
    path = shutil.copytree(FOLDER, tmp_path / "examples") / "damaged.toml"

    def read(data):
        path.write_bytes(data)
        read_scenario(path)

    withstands(read, *examples("ambush", "ruins", "swords"), weight=10)


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_spreadsheets(rules):
    tables = ruleset_named(rules).load_tables()
    sheets = [
        section_csv(tables, section, LANGUAGES[0]) for section in sections(type(tables)).values()
    ]
    heads = [b"".join(sheet.splitlines(keepends=True)[:4]) for sheet in sheets]
    withstands(lambda data: import_file(tables, data, "file.csv"), *heads, weight=5)


def test_pictures():
    def read(data):
        uploads.prepare(data, (SCENE, TOKEN)[len(data) % 2])

    withstands(read, *map(picture, uploads.FORMATS))


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_adventures(library, rules):
    campaign = Seated(library, rules).campaign

    def read(data):
        bring_in(campaign, data, characters=True)
        campaign.undo(campaign.seats.game_master.id)

    def read_text(data):
        with ZipFile(file := BytesIO(), "w") as archive:
            for entry in {"adventure.toml": data, **pictures()}.items():
                archive.writestr(*entry)
        read(file.getvalue())

    withstands(read, sample(rules), weight=2)
    withstands(read_text, sample_text(rules).encode(), weight=10)


def test_archives(library, tmp_path):
    table, path = Seated(library), tmp_path / "archive.zip"
    table.campaign.journal.say(table.ids["owner"], "Hello")
    write_archive(library.path_of(next(iter(library.campaigns))), path)
    whole = path.read_bytes()
    with ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}

    def read(data):
        path.write_bytes(data)
        read_archive(path, tmp_path / "imported").unlink()

    def read_with(name, data):
        with ZipFile(path, "w") as archive:
            for entry in {**entries, name: data}.items():
                archive.writestr(*entry)
        read(path.read_bytes())

    withstands(read, whole, weight=2)
    for name in filter(entries.get, entries):
        withstands(lambda data, name=name: read_with(name, data), entries[name], weight=1)
    assert not list((tmp_path / "imported").iterdir())
