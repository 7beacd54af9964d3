"""Reading an adventure's creatures, people and ready characters."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tischrunde.engine import (
    Attitude,
    Figure,
    FigureId,
    Scene,
    SideId,
    Stall,
    Stocked,
    evolve,
)
from tischrunde.hexes import Hex
from tischrunde.i18n import Language, Name, Refusal
from tischrunde.rulebook import Location, fold, read_model
from tischrunde.rulebook.files.fields import find_field, given_twice, section_entries
from tischrunde.rulebook.files.names import unknown_name
from tischrunde.rulebook.files.values import read_name
from tischrunde.tabletop.adventures.adventure import Side
from tischrunde.tabletop.adventures.file import entries
from tischrunde.tabletop.adventures.file.context import Context, located
from tischrunde.tabletop.adventures.validation import (
    check_counts,
    check_figure,
    check_stall,
    check_standing,
)
from tischrunde.tabletop.figures.bestiary import numbered
from tischrunde.tabletop.inventory.piles import add_pile
from tischrunde.tabletop.map.pictures import TOKEN

BILINGUAL = {fold(key) for key in ("name", "description", "Beschreibung", "attack", "Angriff")}
"""The keys of a character file whose values the world holds in both languages."""


@dataclass
class Cast:
    """The figures that have been read, with their mounts and stalls."""

    context: Context
    sides: Mapping[SideId, Side]
    figures: list[Figure] = field(default_factory=list)
    mounts: dict[FigureId, FigureId] = field(default_factory=dict)
    stalls: dict[FigureId, Stall] = field(default_factory=dict)
    _numbers: Counter[Name] = field(default_factory=Counter)

    def add_scene(self, scene: Scene, written: entries.SceneEntry, location: Location) -> None:
        taken: list[Hex] = []
        for entry, place in located(written.figures, location / "figures"):
            with (place / "at").prefix_refusals():
                check_standing(scene, taken := [*taken, *entry.at])
            self._add_several(scene, entry, place)

    def _add_several(self, scene: Scene, entry: entries.FigureEntry, location: Location) -> None:
        with location.prefix_refusals():
            if entry.at and entry.count not in (None, len(entry.at)):
                raise Refusal("position-count", "Give one place for each, or leave out the count.")
            places = entry.at or [None] * (entry.count or 1)
            check_counts(1, len(self.figures) + len(places))
            usual = Attitude.HOSTILE if entry.creature else Attitude.NEUTRAL
            if (side := entry.side or usual.value) not in self.sides:
                raise unknown_name(side, self.sides, self.sides)
        setting = {name: getattr(entry, name) for name in ("facing", "unaware", "hidden")}
        for at in places:
            post = {"scene": scene.id, "at": at, "side": side, **setting}
            rider = self._add(entry, post, location, several=len(places) > 1)
            if entry.mount:
                mount = self._add(entry.mount, post, location / "mount", several=len(places) > 1)
                self.mounts[rider] = mount

    def _add(
        self, entry: entries.BeingEntry, post: dict[str, Any], location: Location, *, several: bool
    ) -> FigureId:
        context, model = self.context, self._model(entry, location)
        name = entry.name or model.name
        if several:
            self._numbers[name] += 1
            name = numbered(name, self._numbers[name])
        with location.prefix_refusals():
            figure = evolve(
                add_pile(self._with_own_things(model), context.pile(entry)),
                id=context.new_id(entry.note),
                name=name,
                role=entry.role,
                creature=True,
                breed=entry.creature,
                secret=entry.creature is None if entry.secret is None else entry.secret,
                darkvision=model.darkvision if entry.darkvision is None else entry.darkvision,
                portrait=self._portrait(entry.portrait),
                **post,
            )
            self._keep(figure)
        if entry.merchant:
            self.stalls[figure.id] = self._stall(entry.merchant, location / "merchant")
        return figure.id

    def _model(self, entry: entries.BeingEntry, location: Location) -> Figure:
        ruleset, world = self.context.ruleset, self.context.world
        if entry.creature:
            model = ruleset.creature(world.tables, entry.creature)
        elif entry.name:
            model = world.ordinary_person(entry.name)
        else:
            raise location.refusal(Refusal("missing_key", "Name a “creature”, or give a “name”."))
        if entry.values is None:
            return model
        changed = ruleset.with_values(model, entry.values, world.tables, location / "values")
        return evolve(changed, darkvision=model.darkvision)  # No character file holds it.

    def _stall(self, merchant: entries.MerchantEntry, location: Location) -> Stall:
        stock: dict[str, Stocked] = {}
        for entry, place in located(merchant.stock, location / "stock"):
            stocked = Stocked(count=entry.count, price=entry.price, on_show=entry.on_show)
            if (entry.item is None) == (entry.name is None):
                raise place.refusal(Refusal("missing_key", "Give either an “item” or a “name”."))
            if entry.item is None:
                thing = self.context.thing(entry).times(1)
                stock[thing.id] = evolve(stocked, thing=thing)
            elif stock.setdefault(entry.item, stocked) is not stocked:
                raise place.refusal(given_twice(entry.item, entry.item))
        stall = Stall(
            open=merchant.open, stock=stock, percent=merchant.percent, purse=merchant.purse
        )
        with location.prefix_refusals():
            check_stall(self.context.world, stall)
        return stall

    def add_character(self, written: object, language: Language, location: Location) -> None:
        context, keys = self.context, section_entries(written, location)
        ours = {key: keys[key] for key in keys if find_field(entries.CharacterExtras, key)}
        extras = read_model(entries.CharacterExtras, ours, location, {})
        with location.prefix_refusals():
            document = _in_one_language({k: v for k, v in keys.items() if k not in ours}, language)
        source = f"{location.source}, {'.'.join(location.keys)}"
        (hero, picture), *companions = context.ruleset.read_figures(
            document, context.world.tables, source
        )
        with location.prefix_refusals():
            portrait = self._portrait(extras.portrait or picture)
            hero = evolve(hero, id=context.new_id(extras.note), role=extras.role, portrait=portrait)
            self._keep(self._with_own_things(evolve(hero, darkvision=extras.darkvision)))
            for animal, picture in companions:
                own = evolve(animal, id=context.new_id(), master=hero.id)
                self._keep(self._with_own_things(evolve(own, portrait=self._portrait(picture))))

    def _keep(self, figure: Figure) -> None:
        check_figure(self.context.world, figure)
        self.figures.append(figure)
        check_counts(1, len(self.figures))

    def _with_own_things(self, figure: Figure) -> Figure:
        things = tuple(evolve(t, id=self.context.new_id()) for t in figure.things)
        return evolve(figure, things=things)

    def _portrait(self, source: str | bytes | None) -> str | None:
        return self.context.pictures.prepare(source, TOKEN).id if source else None


def _in_one_language(value: Any, language: Language, depth: int = 0) -> Any:
    """A part of a character file with one text for each pair of which a figure holds only one."""
    if depth > 5 or not isinstance(value, list | dict):
        return value
    if isinstance(value, list):
        return [_in_one_language(each, language, depth + 1) for each in value]
    if depth and value and value.keys() <= {"de", "en"}:
        return language(read_name(value))
    return {
        key: each if fold(key) in BILINGUAL else _in_one_language(each, language, depth + 1)
        for key, each in value.items()
    }
