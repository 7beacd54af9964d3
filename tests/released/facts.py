"""What a later release must find in a frozen campaign, however it holds and words things."""

import hashlib
import json
from collections import Counter
from contextlib import closing
from pathlib import Path

from tischrunde.campaign.chronicle.remarks import stored_remarks
from tischrunde.campaign.storage.store import Store

HERE = Path(__file__).parent
RELEASES = HERE / "releases.json"
"""The format of each released version."""
TORCH = "goods.torch.price"


def todays_folder():
    with closing(Store(None, create=True)) as store:
        return HERE / f"format-{store.execute('PRAGMA user_version').fetchone()[0]}"


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False, indent=1) + "\n", "utf-8", newline="\n")


def figure_facts(figure):
    return {
        "name": figure.name.de,
        "side": figure.side,
        "health": [figure.health, figure.max_health],
        "money": str(figure.money),
        "items": dict(figure.items),
        "weapon": figure.weapon,
        "story": dict(figure.story),
        "at": figure.at and [*figure.at, figure.facing],
    }


def campaign_facts(campaign):
    world, master = campaign.world, campaign.seats.game_master.id
    steps = [step for commit in campaign.history.backwards() for step in commit.steps]
    pictures = (
        campaign.journal.handout_picture(master, post.id)
        for post in campaign.journal.handouts(master)
    )
    remarks = [remark.text for remark in stored_remarks(campaign.store)]
    return {
        **({"remarks": remarks} if remarks else {}),
        "name": [campaign.name.de, campaign.name.en],
        "clock": world.clock,
        "turn": world.fight.turn,
        "figures": {key: figure_facts(figure) for key, figure in world.figures.items()},
        "scenes": {key: scene.name.de for key, scene in world.scenes.items()},
        "torch": [str(world.tables.wares["torch"].price), world.tables.layer(TORCH)],
        "seats": [
            {
                "role": seat.role,
                "figures": list(seat.figures),
                "language": seat.language,
                "notes": campaign.journal.notes(seat.id),
                "posts": [post.text for post in campaign.journal.posts(seat.id)],
                "sees": sorted(campaign.view(seat.id).figures),
                "asked": [asked.id for asked in campaign.asked(seat.id)],
            }
            for seat in campaign.seats
        ],
        "pictures": [hashlib.sha256(picture).hexdigest() for picture in pictures],
        "can_redo": campaign.rewinder.can_redo,
        "events": dict(sorted(Counter(e.kind for step in steps for e in step.events).items())),
    }
