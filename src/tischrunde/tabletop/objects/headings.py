"""A selected object in a few words, such as "Iron door" and "locked · Rusty key fits"."""

from collections.abc import Iterator

from tischrunde.board import Door, Lockable
from tischrunde.engine import Figure, World
from tischrunde.engine.objects import AnyObject, Container, Lamp, Pin, Trap
from tischrunde.hexes import distance
from tischrunde.i18n import Joined, Localizable, _, in_context
from tischrunde.tabletop.notes import title_of
from tischrunde.tabletop.objects.reach import middle_of, reaches
from tischrunde.tabletop.objects.wording import MATERIALS, label


def heading(view: World, thing: AnyObject, figure: Figure | None = None) -> Localizable:
    """Its name, and how far it is from a figure that has to walk there."""
    if isinstance(thing, Pin):
        return title_of(thing)
    if figure is None or figure not in view.on_map or reaches(view, figure, thing):
        return label(thing)
    far = distance(figure.hex, middle_of(thing))
    if far < 2:
        return label(thing)
    return _("{object}, {count} hexes away", object=label(thing), count=far)


def state_text(thing: AnyObject, *, game_master: bool) -> Joined:
    """What the viewer knows of it. A player's view has a key only once it is found to fit."""
    return Joined(_states(thing, game_master), " · ")


def _states(thing: AnyObject, game_master: bool) -> Iterator[Localizable]:
    if isinstance(thing, Lamp):
        yield in_context("object", "burning") if thing.lit else in_context("object", "out")
    if isinstance(thing, Trap):
        yield in_context("trap", "armed") if thing.armed else in_context("trap", "harmless")
        if thing.hidden:
            yield _("hidden from the players")
    if not isinstance(thing, Lockable):
        return
    if isinstance(thing, Door) and thing.secret:
        yield in_context("object", "secret")
    if thing.broken:
        yield in_context("object", "broken")
    elif thing.open:
        yield in_context("object", "open")
    else:
        yield in_context("object", "locked") if thing.locked else in_context("object", "shut")
    if isinstance(thing, Container) and thing.open and not thing.contents:
        yield in_context("object", "empty")
    if thing.key and not thing.open:
        yield _("{key} fits", key=thing.key)
    if game_master and not thing.open:
        material = MATERIALS[thing.material]
        yield _("{material}, strength {points}", material=material, points=thing.strength)
