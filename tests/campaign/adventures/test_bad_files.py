"""A bad adventure file is refused with its cause and its place, and changes nothing."""

from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from tests.campaign.adventures.sample import bring_in, pictures, sample, sample_text
from tests.tabletop.village import Village
from tischrunde.campaign.adventures import package
from tischrunde.campaign.adventures.package import Package, packed
from tischrunde.i18n import ENGLISH, GERMAN, Refusal


@pytest.fixture(scope="module")
def campaign():
    return Village("kerr").campaign


def refusal(campaign, data):
    before = campaign.store.execute("SELECT total_changes()").fetchone()
    with pytest.raises(Refusal) as refused:
        bring_in(campaign, data)
    assert campaign.store.execute("SELECT total_changes()").fetchone() == before
    assert GERMAN(refused.value) != ENGLISH(refused.value)
    return refused.value


def zipped(entries, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for entry in entries.items():
            archive.writestr(*entry)
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2\nweather = 3", "vault.zip: A newer Tischrunde"),
        ("format = 1", "", "Add what is missing: format"),
        ('rules = "kerr"', 'rules = "alpha"', "is for the rules “alpha”"),
        ('opening = "inn"', 'opening = "in"', "opening: “in” is unknown. Did you mean “inn”?"),
        ("dark = true", "dark = ", "vault.zip, line 42:"),
        ("dark = true", "darkk = true", "scenes.vault: “darkk” is unknown. Did you mean “dark”?"),
        ("st = 6, ", "", "house_rules.creatures.Grub: Add what is missing"),
        ('size = "16,10"', "", "scenes.vault: A map needs a size"),
        ('size = "16,10"', 'size = "201,10"', "scenes.vault: A map cannot be 201 × 10"),
        ('"11,4 r3.2"', '"1,1 5,5 5,1 1,5"', "scenes.vault.rooms: “1,1 5,5 5,1 1,5” is no shape"),
        ('"1.5,3.5 4.5,3.5"', '"1,3 900,3"', "scenes.vault: That is beyond the edge"),
        ('"11,5"', f'"{"11,5 " * 201}"', "vault.pillars: There are too many entries"),
        ('entrance = "2,2"', 'entrance = "1,1"', "vault.entrance: The place 1,1 is in the rock"),
        ('at = "7,3"', "at = [7, 3]", "vault.traps.2.at: Put places in quotation marks"),
        ('at = "7,3"', 'at = "70,3"', "vault.traps.2: That is beyond the edge"),
        ('save = "dx"', 'save = "luck"', "vault.traps.2: “luck” is unknown. Choose from: "),
        ('side = "east"', "", "vault.doors.1: Give a door either"),
        ('to = "inn"', 'to = "moon"', "vault.exits.1: “moon” is unknown"),
        ("Moonstone = 2", "Moonstome = 2", "containers.1.items: “Moonstome” is unknown. Did you"),
        ('at = "13,5"', 'at = "12,5"', "vault.figures.2.at: The place 12,5 is in the rock, taken"),
        ('side = "watch"', 'side = "party"', "road.figures.1: “party” is unknown"),
        ("st = 30", "st = 0", "vault.figures.2.values.st: 0 is too small"),
        ('name = "Xodila"', "", "inn.figures.1: Name a “creature”, or give a “name”."),
        ("percent = 120", "percent = 0", "inn.figures.1.merchant: 0 is not possible"),
        ("pictures/inn.png", "inn.png", "scenes.inn.picture: The picture “inn.png” is missing"),
        ("pictures/letter.png", "adventure.toml", "handouts.1.picture: That file is no picture"),
        ('en = "Xletter"', 'en = ""', "handouts.1: Give the handout a title"),
        ("1-4 Stille\\n5-6", "1-3 Stille\\n4-6", "tables.1: Give the table the same numbers"),
        ('species = "Elf"', 'species = "Elk"', "characters.1, species: “Elk” is unknown"),
    ],
    ids=lambda words: words[:20],
)
def test_a_mistake_is_named_with_its_place(campaign, old, new, words):
    assert words in str(refusal(campaign, sample("kerr", old, new)))


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b"\xff\xfe\x00", "not_utf8"),
        (b'rules = "kerr"\nname = "Ylva"\nst = 8\ndx = 12\niq = 12', "other_kind"),
        (b'{"rects": []}', "other_kind"),
        (b'format = 1\nrules = "kerr"\ntitle = "T"\n[scenes]', "adventure-size"),
        (sample("kerr")[:-40], "archive-damaged"),
        (zipped({"manifest.json": "{}"}), "archive-damaged"),
        (zipped({"a/adventure.toml": "", "b/adventure.toml": ""}), "archive-damaged"),
        (zipped({"adventure.toml": sample_text("kerr")}, ZIP_BZIP2), "archive-damaged"),
        (zipped({"adventure.toml": sample_text("kerr"), "../map.png": ""}), "archive-path"),
        (zipped({"adventure.toml": " " * (package.MAX_TEXT_BYTES + 1)}), "archive-too-large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_refused(campaign, data, code):
    assert refusal(campaign, data).code == code


def test_a_damaged_picture_in_the_zip_is_refused(campaign):
    data = sample("kerr").replace(pictures()["pictures/inn.png"][30:50], b"?" * 20)
    assert refusal(campaign, data).code == "archive-damaged"


def test_what_would_unpack_to_too_much_is_not_read(campaign, monkeypatch):
    monkeypatch.setattr(package, "MAX_BYTES", 100_000)
    data = zipped({"adventure.toml": sample_text("kerr"), "filler": "0" * 100_000})
    assert len(data) < 5_000
    assert refusal(campaign, data).code == "archive-too-large"


def test_too_many_pictures_are_refused(campaign, monkeypatch):
    monkeypatch.setattr(package, "MAX_PICTURES", 3)
    assert refusal(campaign, sample("kerr")).code == "archive-too-large"


def test_a_zip_that_was_unpacked_and_packed_again_reads():
    files = {"adventure.toml": sample_text("kerr"), **pictures()}
    entries = {f"Vault/{name}": data for name, data in files.items()}
    village = Village("kerr")
    bring_in(village.campaign, zipped(entries | {"__MACOSX/Vault/._adventure.toml": ""}))
    assert len(village.world.scenes) == 6


@pytest.mark.parametrize("stored", ["Bilder/Mu\u0308hle.png", "bilder\\MÜHLE.PNG"])
def test_a_picture_is_found_however_a_mac_or_windows_spells_its_name(stored):
    text = sample_text("kerr").replace('"pictures/inn.png"', "'Bilder\\Mühle.png'")
    files = dict(pictures())
    files[stored] = files.pop("pictures/inn.png")
    village = Village("kerr")
    bring_in(village.campaign, zipped({"Adventure.toml": text, **files}))
    assert next(s for s in village.world.scenes.values() if s.name.en == "Xinn").picture


@pytest.mark.parametrize("name", ["skills.climbing", "Klettern", "climbing"])
def test_a_traps_save_goes_by_any_of_its_names(name):
    village = Village("alpha")
    bring_in(village.campaign, sample("alpha", 'save = "mundane"', f'save = "{name}"'))
    fixtures = (f for scene in village.world.scenes.values() for f in scene.fixtures.values())
    assert "skills.climbing" in {f.save for f in fixtures if f.kind == "trap"}


def test_a_file_on_the_disk_reads_no_picture_from_outside_its_folder(tmp_path):
    (tmp_path / "outside.png").write_bytes(pictures()["pictures/inn.png"])
    (folder := tmp_path / "vault").mkdir()
    (folder / "adventure.toml").write_bytes(packed(sample_text("kerr"), {}))
    with pytest.raises(Refusal, match="leads outside"):
        Package.at(folder).prepare("../outside.png", "scene")
