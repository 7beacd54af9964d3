"""Which unknown rows somebody can know of, judging by the figures and places in view."""

from collections.abc import Iterable, Iterator

from tischrunde.engine.figure import Figure
from tischrunde.engine.objects import Container
from tischrunde.engine.scene import Scene
from tischrunde.engine.stall import Stall
from tischrunde.rulebook import BaseTables
from tischrunde.rulebook.tables.secrets import Insight, with_rows_named_by


def rows_held(tables: BaseTables, figures: Iterable[Figure]) -> Iterator[str]:
    """The paths of the wares that the figures have, and of their spells."""
    for figure in figures:
        yield from (tables.ware_paths[key] for key in (*figure.items, *figure.lights))
        yield from (f"spells.{key}" for key in figure.spell_keys)


def rows_on_show(tables: BaseTables, scenes: Iterable[Scene], stalls: Iterable[Stall]) -> list[str]:
    """The paths of the wares that lie open in a view's scenes, or that its merchants offer."""
    keys = [key for stall in stalls for key in stall.stock]
    for scene in scenes:
        keys += (*scene.laid_out.items, *(lying.item for lying in scene.ground))
        boxes = (box for box in scene.fixtures_of(Container) if box.open)
        keys += (key for box in boxes for key in box.contents.items)
    return [tables.ware_paths[key] for key in keys if key in tables.ware_paths]


def insight_from(
    tables: BaseTables, found: Iterable[str], in_sight: Iterable[str], figures: Iterable[Figure]
) -> Insight:
    """What follows from the rows found and in sight, and from the gear that the figures use."""
    known = with_rows_named_by(tables, found)
    seen = with_rows_named_by(tables, in_sight) - known
    used = dict.fromkeys(tables.ware_paths[key] for figure in figures for key in figure.in_use)
    hidden = Insight(known, seen).hidden(tables)
    return Insight(known, seen, tuple(path for path in used if path in hidden))


def disguises(tables: BaseTables, insight: Insight) -> tuple[dict[str, str | None], set[str]]:
    """The arguments of `Figure.disguised`: the hidden wares with their stand-ins, and spells."""
    stand_ins, hidden = insight.stand_ins, insight.hidden(tables)
    keys = {path: tables.unknown_rows[path].key for path in hidden}
    wares = {key: stand_ins.get(p) for p, key in keys.items() if tables.ware_paths.get(key) == p}
    return wares, {key for path, key in keys.items() if path == f"spells.{key}"}
