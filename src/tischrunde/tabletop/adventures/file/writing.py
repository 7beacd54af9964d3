"""Writing an adventure file. What equals its default is left out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from decimal import Decimal
from functools import cached_property
from typing import Any

import tomli_w

from tischrunde.board import Door, Lockable, Picture
from tischrunde.engine import Figure, Pile, RuleSet, Scene, Stall, Stocked, Thing, World, evolve
from tischrunde.engine.objects import AnyObject, Container, Exit, Trap
from tischrunde.engine.scene import Look
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.rulebook import BaseTables, Document, number_for_file
from tischrunde.rulebook.files.characters import row_to_toml
from tischrunde.rulebook.files.house_file import house_rule_sections, name_in_file
from tischrunde.rulebook.files.toml_files import parse_long_toml
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.rulebook.tables.layers import key_from
from tischrunde.tabletop.adventures.adventure import Adventure, Handout
from tischrunde.tabletop.adventures.file import entries
from tischrunde.tabletop.adventures.file.places import corners_text, place_text, walls_text
from tischrunde.tabletop.adventures.file.scenes import OBJECT_LISTS
from tischrunde.tabletop.figures.character_files import written_condition, written_thing
from tischrunde.tabletop.map.placement import WEST

LOCK_KEYS = ("open", "locked", "key", "material", "strength")
PLAIN_KEYS = ("at", "number", "text", "radius", "lit", "secret", "see_through")
TRAP_KEYS = ("damage", "save", "halves", "armour", "hidden", "armed")


def picture_name(picture: str) -> str:
    return f"pictures/{picture}.jpg"


@dataclass(frozen=True)
class Writer:
    ruleset: RuleSet[Any]
    tables: BaseTables
    adventure: Adventure[Any]
    pictures: Mapping[str, bytes]
    """By their ids. One that is not among them is left out."""

    def text(self, blurb: Name | None, house_rules: BaseTables, handouts: Sequence[Handout]) -> str:
        adventure, row_notes = self.adventure, dict[str, Document]()
        for path, note in adventure.row_notes.items():
            table, key = path.split(".")
            row_notes.setdefault(table, {})[key] = _plain(note)
        document = _section(
            format=entries.FORMAT,
            rules=self.ruleset.id,
            title=adventure.title,
            blurb=blurb,
            house_rules=house_rule_sections(house_rules, house_rules.built_in()),
            row_notes=row_notes,
            sides={
                self._side_keys[key]: _section(name=side.name, attitude=side.attitude.value)
                for key, side in adventure.sides.items()
            },
            scenes={self._scene_keys[scene.id]: self._scene(scene) for scene in adventure.scenes},
            handouts=[
                _section(title=h.title, text=Name(h.text, h.text), picture=self._file(h.picture))
                for h in handouts
            ],
            tables=[
                _section(name=table.name, dice=table.dice, loot=table.loot, rows=table.text)
                for table in adventure.random_tables
            ],
            characters=list(map(self._character, adventure.characters)),
        )
        return tomli_w.dumps(document, multiline_strings=True)

    @cached_property
    def _scene_keys(self) -> dict[str, str]:
        return _keys((scene.id, scene.name) for scene in self.adventure.scenes)

    @cached_property
    def _side_keys(self) -> dict[str, str]:
        return _keys((key, side.name) for key, side in self.adventure.sides.items())

    @cached_property
    def _world(self) -> World:
        world: World = self.ruleset.world_type(tables=self.tables)
        return world

    def _file(self, picture: str | None) -> str | None:
        return picture_name(picture) if picture and picture in self.pictures else None

    def _scene(self, scene: Scene) -> Document:
        ambiences, mounts = self.tables.by_table().get("ambiences", {}), self.adventure.mounts
        people = (f for f in self.adventure.people_of(scene.id) if f.id not in mounts.values())
        objects = scene.objects.values()
        return _section(
            name=scene.name,
            text=scene.text,
            note=self.adventure.notes.get(scene.id),
            ambience=scene.ambience and row_to_toml(ambiences, scene.ambience),
            shop=None if scene.shop_open else False,
            picture=scene.picture and self._picture(scene.picture),
            **_map(scene),
            treasure=self._pile(scene.treasure),
            laid_out=self._pile(scene.laid_out),
            **{
                name: [self._object(each) for each in objects if isinstance(each, kind)]
                for name, kind in OBJECT_LISTS.items()
            },
            figures=list(map(self._figure, people)),
        )

    def _picture(self, picture: Picture) -> Document | None:
        place = {name: getattr(picture, name) for name in ("across", "left", "top")}
        return _section(file=file, **place) if (file := self._file(picture.id)) else None

    def _object(self, found: AnyObject) -> Document:
        keys = ("name", *PLAIN_KEYS, *(LOCK_KEYS if isinstance(found, Lockable) else ()))
        written = _set_fields(found, TRAP_KEYS + keys)
        match found:
            case Door():
                written["span"] = corners_text(found.span)
            case Container():
                written |= self._pile(found.contents)
            case Trap(condition=condition):
                traits = mechanisms_of(self.tables).traits
                written["condition"] = condition and written_condition(condition)
                written["traits"] = [row_to_toml(traits, key) for key in found.traits]
            case Exit(scene=str(target)):
                written |= {"to": self._scene_keys[target], "arrival": found.arrival}
        return _section(**written, note=self.adventure.notes.get(found.id))

    def _pile(self, pile: Pile) -> Document:
        return _section(
            money=pile.money or None,
            items={row_to_toml(self.tables.wares, key): n for key, n in pile.items.items()},
            things=list(map(self._thing, pile.things)),
        )

    def _thing(self, thing: Thing) -> Document:
        return _section(**written_thing(thing), note=self.adventure.notes.get(thing.id))

    def _figure(self, figure: Figure) -> Document:
        mount = self.adventure.mounts.get(figure.id)
        return _section(
            **self._being(figure),
            at=figure.at,
            facing=None if figure.facing == WEST else figure.facing,
            side=self._side_keys[figure.side],
            **_set_fields(figure, ("unaware", "hidden")),
            mount=next((self._being(f) for f in self.adventure.figures if f.id == mount), None),
        )

    def _being(self, figure: Figure) -> Document:
        ruleset, tables, breed = self.ruleset, self.tables, figure.breed
        usual = (
            ruleset.creature(tables, breed) if breed else self._world.ordinary_person(figure.name)
        )
        bare = evolve(figure.with_things(()), name=usual.name)
        own, given = ruleset.values_of(bare, tables), ruleset.values_of(usual, tables)
        values = {key: own.get(key, False) for key in own | given if own.get(key) != given.get(key)}
        stall = self.adventure.stalls.get(figure.id)
        return _section(
            creature=breed and row_to_toml(tables.by_table()["creatures"], breed),
            name=None if breed and figure.name == usual.name else figure.name,
            role=figure.role,
            note=self.adventure.notes.get(figure.id),
            secret=None if figure.secret == (breed is None) else figure.secret,
            darkvision=None if figure.darkvision == usual.darkvision else figure.darkvision,
            portrait=self._file(figure.portrait),
            values=values,
            things=list(map(self._thing, figure.all_things)),
            merchant=stall and self._stall(stall),
        )

    def _stall(self, stall: Stall) -> Document:
        stock = [self._stocked(key, entry) for key, entry in stall.stock.items()]
        return _section(percent=stall.percent, **_set_fields(stall, ("open", "purse")), stock=stock)

    def _stocked(self, key: str, entry: Stocked) -> Document:
        ware = (
            self._thing(entry.thing)
            if entry.thing
            else {"item": row_to_toml(self.tables.wares, key)}
        )
        return ware | _section(**_set_fields(entry, ("count", "price", "on_show")))

    def _character(self, hero: Figure) -> Document:
        companions = [figure for figure in self.adventure.figures if figure.master == hero.id]
        animals = {
            f.portrait: self.pictures[f.portrait] for f in companions if self._file(f.portrait)
        }
        text = self.ruleset.write_character(hero, self.tables, companions, animals)
        keys = {k: v for k, v in parse_long_toml(text.encode(), "").items() if k != "rules"}
        note, own = self.adventure.notes.get(hero.id), _set_fields(hero, ("role", "darkvision"))
        return keys | _section(**own, note=note, portrait=self._file(hero.portrait))


def _map(scene: Scene) -> Document:
    if scene.board is None:
        return {}
    return {
        "look": None if scene.look is Look.COUNTRY else scene.look.value,
        **_set_fields(scene, ("flat_topped", "dark", "entrance")),
        "fog": scene.fog is not None,
        "sight": scene.sight,
        "terrain": "".join(f"{row}\n" for row in scene.board.rows),
        "walls": list(walls_text(scene.board.walls.segments)),
    }


def _keys(names: Iterable[tuple[str, Name]]) -> dict[str, str]:
    """A key for each id, made from its name. The number keeps it from every other key."""
    return {key: f"{key_from(name.en)[:30]}_{n}" for n, (key, name) in enumerate(names, 1)}


def _set_fields(record: Any, names: Sequence[str]) -> Document:
    """Those of these fields that a dataclass has, and that differ from their defaults."""
    defaults = {field.name: field.default for field in fields(record)}
    values = {name: getattr(record, name) for name in names if name in defaults}
    return {k: v for k, v in values.items() if defaults[k] is MISSING or v != defaults[k]}


def _section(**values: object) -> Document:
    empty: tuple[object, ...] = (None, "", [], {}, Name("", ""))
    return {key: _plain(value) for key, value in values.items() if value not in empty}


def _plain(value: object) -> object:
    match value:
        case Name():
            return name_in_file(value)
        case Hex():
            return place_text(value)
        case Decimal():
            return number_for_file(value)
        case float():
            return round(value, 5)
    return value
