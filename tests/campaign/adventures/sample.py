"""An adventure with every key, for each rule set. The words that begin with X are its secrets."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Template

from PIL import Image

from tischrunde.campaign.adventures.exporting import Choice, departure
from tischrunde.campaign.adventures.importing import Arrival, bring
from tischrunde.campaign.adventures.package import Package, packed
from tischrunde.i18n import ENGLISH, Name

TEMPLATE = Template(Path(__file__).with_name("sample.toml").read_text(encoding="utf-8"))
SECRETS = sorted(set(re.findall(r"\bX[a-z]+", TEMPLATE.template)))
OWN = {
    "kerr": {
        "grub": '{ st = 6, dx = 9, iq = 1, ma = 4, damage = "1d6", protection = 1 }',
        "save": "dx",
        "ambience": "undead",
        "tough": '{ st = 30, protection = false, weapons = ["Axe"] }',
        "character": 'species = "Elf"\nst = 8\ndx = 12\niq = 12\nweapons = ["Knife"]\n'
        'companions = [{ name = "Rex", st = 6, dx = 12, iq = 4, ma = 12 }]',
    },
    "alpha": {
        "grub": '{ hit_points = 6, damage = "1d6", natural_armour = 1 }',
        "save": "mundane",
        "ambience": "none",
        "tough": '{ hit_points = 30, natural_armour = false, weapons = ["Dolch"] }',
        "character": 'class = "Spezialist"\nessence = 9\nintuition = 13\nmight = 8\nreflexes = 17\n'
        'constitution = 12\nwits = 15\nhit_points = 11\nitems = [{ de = "Pfeife", en = "Pipe" }]',
    },
}


@cache
def pictures():
    made = {}
    for name, colour in {"map": "teal", "inn": "tan", "face": "red", "letter": "ivory"}.items():
        Image.new("RGB", (32, 20), colour).save(file := BytesIO(), "PNG")
        made[f"pictures/{name}.png"] = file.getvalue()
    return made


def sample_text(rules):
    return TEMPLATE.substitute(rules=rules, **OWN[rules])


def sample(rules, *replacements):
    """The zip file, with each `old, new` pair replaced in its text."""
    text = sample_text(rules)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new, 1)
    return packed(text, pictures())


def arrival_of(campaign, data, say=ENGLISH, **choices):
    package = Package.uploaded(data, "vault.zip", campaign.ruleset)
    return Arrival.of(package, campaign.world, say, **choices)


def bring_in(campaign, data, *, characters=False, **choices):
    arrival = arrival_of(campaign, data, **choices)
    arrival = arrival if characters else arrival.without_characters()
    bring(campaign, campaign.seats.game_master.id, arrival)


def exported(campaign, **choices):
    """The file of all that the campaign has, unless `choices` say otherwise."""
    master, world = campaign.seats.game_master.id, campaign.world
    everything = {
        "title": Name("Alles", "All"),
        "scenes": list(world.scenes),
        "handouts": [handout.id for handout in campaign.journal.handouts(master)],
        "random_tables": list(world.random_tables),
    }
    return departure(campaign, master, Choice(**everything | choices)).file(ENGLISH)[1]
