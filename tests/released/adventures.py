"""Frozen adventure files: one written by hand with every key, and one that the table wrote."""

import random

from tests.campaign.adventures.sample import bring_in, exported, sample
from tests.released.facts import figure_facts, write_json
from tischrunde.campaign import Campaign
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.setup import opening_events

KEYS = "open locked secret strength number radius lit damage save halves hidden armed at arrival"


def with_adventure(rules, data):
    ruleset = ruleset_named(rules)
    events = opening_events(ruleset.load_tables())
    campaign = Campaign.create(None, ruleset, Name("Leer", "Empty"), events, random.Random(1))
    bring_in(campaign, data, characters=True)
    return campaign


def freeze_adventures(rules, folder):
    (folder / "adventures").mkdir(exist_ok=True)
    campaign = with_adventure(rules, written := sample(rules))
    for how, data in {"by-hand": written, "saved": exported(campaign, characters=True)}.items():
        (folder / "adventures" / f"{rules}-{how}.zip").write_bytes(data)
    write_json(folder / "adventures" / f"{rules}.json", adventure_facts(campaign))


def adventure_facts(campaign):
    """Without the places of those for whom the table finds room."""
    world, master = campaign.world, campaign.seats.game_master.id

    def object_facts(found):
        values = (f"{key}={getattr(found, key)}" for key in KEYS.split() if hasattr(found, key))
        return " ".join((found.kind, *values))

    def scene_facts(scene):
        board = scene.board
        return {
            "terrain": board and list(board.rows),
            "barred": board and len(board.barred),
            "objects": [object_facts(found) for found in scene.objects.values()],
            "picture": scene.picture is not None,
        }

    return {
        "scenes": {scene.name.de: scene_facts(scene) for scene in world.scenes.values()},
        "figures": [
            {
                **figure_facts(f),
                "side": world.attitude(f.side),
                "at": f.breed == "grub" and list(f.at),
            }
            for f in world.figures.values()
        ],
        "things": sorted(thing.name.de for thing in world.things()),
        "notes": sorted(note.de for note in world.notes.values()),
        "tables": [[row.text.de for row in table.rows] for table in world.random_tables.values()],
        "handouts": [[post.title, post.text] for post in campaign.journal.handouts(master)],
    }
