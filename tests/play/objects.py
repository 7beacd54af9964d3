"""Doors, chests and lamps at random, and what the table offers for them."""

from contextlib import suppress
from decimal import Decimal

from tischrunde.board import Door, Material
from tischrunde.engine import Aim, Pile, Thing
from tischrunde.engine.objects import Container, Lamp
from tischrunde.hexes import Point, Segment, centre, within
from tischrunde.i18n import Name, Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.objects.building import SetObject
from tischrunde.tabletop.objects.offers import game_master_offers

KEY = Name("Rostiger Schlüssel", "Rusty key")


def object_near(figure, rng, inside=KEY):
    """A door, lamp or chest in any state. A chest holds a thing with the name `inside`."""
    at, state = rng.choice(list(within(figure.at, 2))), rng.choice(["open", "shut", "locked"])
    lock = {
        "open": state == "open",
        "locked": state == "locked",
        "found_locked": state == "locked" and rng.random() < 0.5,
        "key": rng.choice([KEY, None]),
        "material": rng.choice(list(Material)),
        "strength": rng.choice([1, 10]),
    }
    x, y = centre(at)
    span = Segment(Point(x + 0.5, y - 0.3), Point(x + 0.5, y + 0.3))
    contents = Pile({"torch": 2}, (Thing(name=inside),), Decimal(7))
    door = Door(span=span, secret=rng.random() < 0.2, **lock)
    chest = Container(at=at, contents=contents, **lock)
    return rng.choice([door, door, chest, chest, Lamp(at=at, lit=state == "open")])


def furnishing(figure, rng, inside=KEY):
    """The game master's commands that put an object near a figure, and perhaps equip it."""
    gifts = (Grant(figure.id, thing=KEY.en), Grant(figure.id, "lockpicks"))
    wanted = (gift for gift in gifts if rng.random() < 0.3)
    return [SetObject(figure.scene, object_near(figure, rng, inside)), *wanted]


def adding_a_thiefs_skill(tables):
    """The house rule without which nobody picks a lock in KERR."""
    row = next(iter(tables.skills.values())).model_dump(mode="json")
    row |= {"key": "thief", "name": {"de": "Dieb", "en": "Thief"}, "aliases": [], "retired": False}
    return ChangeRules((Change("skills.thief", None, row),))


def offers_for_object(campaign, seat, figure, key):
    """The possible offers that the seat gets for a tap on an object."""
    view = campaign.view(seat)
    offers = list(campaign.ruleset.offers(view, figure, Aim(object=key)))
    if campaign.seats[seat].is_game_master:
        offers += game_master_offers(view, key)
    return [o for o in offers if not o.refusal and getattr(o.command, "object", None) == key]


def handle_an_object(player, kind):
    """Chance seldom puts a figure beside the right object. So one is put there, and tapped."""
    campaign, rng, seat = player.campaign, player.rng, player.seat
    if kind.kind == "pick-lock" and kind.skill(campaign.world) is None:
        with suppress(Refusal):
            campaign.submit(seat, adding_a_thiefs_skill(campaign.world.tables))
    world = campaign.world
    due = campaign.ruleset.to_act(world) if world.fight else [f.id for f in world.standing.values()]
    for figure in rng.sample(due, min(3, len(due))):
        with suppress(Refusal):
            known = campaign.world.scene.objects.keys()
            for command in furnishing(campaign.world.figures[figure], rng):
                with suppress(Refusal):
                    campaign.submit(seat, command)
            for key in campaign.world.scene.objects.keys() - known:
                for offer in offers_for_object(campaign, seat, figure, key):
                    if isinstance(offer.command, kind):
                        return bool(campaign.submit(seat, offer.command))
    return False
