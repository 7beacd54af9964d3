"""Reading an adventure file. Each refusal names the place in the file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from tischrunde.engine import PARTY, Attitude, RuleSet, SideId, check_name
from tischrunde.i18n import Language, Name, Refusal
from tischrunde.rulebook import BaseTables, Document, Location, find, read_model, without_rules
from tischrunde.rulebook.files.fields import KnownTables, section_entries
from tischrunde.rulebook.files.names import unknown_name
from tischrunde.rulebook.files.values import read_name
from tischrunde.tabletop.adventures.adventure import Adventure, Handout, Side, TypedTable
from tischrunde.tabletop.adventures.bringing import made_table
from tischrunde.tabletop.adventures.file import entries
from tischrunde.tabletop.adventures.file.context import Context, Pictures, located
from tischrunde.tabletop.adventures.file.figures import Cast
from tischrunde.tabletop.adventures.file.scenes import read_scenes
from tischrunde.tabletop.adventures.house_rules import RuleChanges, rule_changes
from tischrunde.tabletop.adventures.validation import check_counts
from tischrunde.tabletop.figures.character_files import known_rows
from tischrunde.tabletop.game_master.sides import USUAL_NAMES
from tischrunde.tabletop.map.pictures import SCENE
from tischrunde.tabletop.notes import MAX_NOTE_LENGTH
from tischrunde.tabletop.random_tables.editing import check_table_count
from tischrunde.tabletop.random_tables.finds import sounds_like_loot


@dataclass(frozen=True)
class AdventureFile:
    """A file of which the outline has been read. The rest depends on the campaign's rules."""

    ruleset: RuleSet[Any]
    entry: entries.AdventureEntry
    location: Location
    scene_keys: Sequence[str]
    """In the order of `Adventure.scenes`."""
    opening: int
    """Which of them a new campaign shows."""

    @classmethod
    def of(cls, document: Document, source: str, ruleset: RuleSet[Any]) -> "AdventureFile":
        location = Location(source)
        # This comes first, since a newer file may have keys that would be called misspelt.
        if type(version := document.get("format")) is int and version > entries.FORMAT:
            newer = Refusal("newer-format", "A newer Tischrunde wrote this. Update to read it.")
            raise location.refusal(newer)
        body = without_rules(document, ruleset.id, source, "adventure")
        entry = read_model(entries.AdventureEntry, body, location, {})
        with (location / "title").prefix_refusals():
            check_name(entry.title.de, entry.title.en)
        keys = list(section_entries(entry.scenes, location / "scenes"))
        with (location / "scenes").prefix_refusals():
            check_counts(len(keys), 0)
        if (opening := entry.opening or keys[0]) not in keys:
            raise (location / "opening").refusal(unknown_name(opening, keys, keys))
        return cls(ruleset, entry, location, keys, keys.index(opening))

    def rule_changes(self, tables: BaseTables) -> RuleChanges:
        return rule_changes(tables, self.entry.house_rules, self.location / "house_rules")

    def adventure(
        self, tables: BaseTables, language: Language, pictures: Pictures
    ) -> Adventure[Any]:
        """What it holds for the world. `tables` have its house rules already."""
        ruleset, location, keys = self.ruleset, self.location, self.scene_keys
        context = Context(ruleset, ruleset.world_type(tables=tables), pictures)
        known: KnownTables = {
            "ambiences": {},
            "creatures": {},
            **known_rows(tables, ruleset.figure_type),
        }
        written = {
            key: read_model(
                entries.SceneEntry, self.entry.scenes[key], location / "scenes" / key, known
            )
            for key in keys
        }
        scenes = read_scenes(context, written, location / "scenes")
        cast = Cast(context, self._sides())
        for key, scene in scenes.items():
            cast.add_scene(scene, written[key], location / "scenes" / key)
        for character, place in located(self.entry.characters, location / "characters"):
            cast.add_character(character, language, place)
        return Adventure(
            title=self.entry.title,
            scenes=tuple(scenes.values()),
            sides=cast.sides,
            figures=tuple(cast.figures),
            mounts=cast.mounts,
            stalls=cast.stalls,
            notes=context.notes,
            row_notes=dict(self._row_notes(tables)),
            random_tables=tuple(self._random_tables()),
        )

    def handouts(
        self, language: Language, pictures: Pictures
    ) -> Iterator[tuple[Handout, Location]]:
        for entry, place in located(self.entry.handouts, self.location / "handouts"):
            with (place / "picture").prefix_refusals():
                picture = pictures.prepare(entry.picture, SCENE).id if entry.picture else None
            yield Handout(language(entry.title), language(entry.text or ""), picture), place

    def _sides(self) -> dict[SideId, Side]:
        sides = {attitude.value: Side(name, attitude) for attitude, name in USUAL_NAMES.items()}
        for key, entry in self.entry.sides.items():
            with (self.location / "sides" / key).prefix_refusals():
                if key == PARTY:
                    raise Refusal("own-side", "That key is the party’s. Choose another one.")
                check_name(entry.name.de, entry.name.en)
            sides[key] = Side(entry.name, Attitude(entry.attitude))
        return sides

    def _row_notes(self, tables: BaseTables) -> Iterator[tuple[str, Name]]:
        location, rows = self.location / "row_notes", tables.by_table()
        for table, notes in section_entries(self.entry.row_notes, location).items():
            if table not in rows:
                raise location.refusal(unknown_name(table, rows, rows))
            for name, note in section_entries(notes, location / table).items():
                with (location / table / name).prefix_refusals():
                    row, text = find(rows[table], name), read_name(note, MAX_NOTE_LENGTH)
                yield f"{table}.{row.key}", text

    def _random_tables(self) -> Iterator[TypedTable]:
        location = self.location / "tables"
        with location.prefix_refusals():
            check_table_count(len(self.entry.tables))
        for entry, place in located(self.entry.tables, location):
            loot = sounds_like_loot(entry.name.de) if entry.loot is None else entry.loot
            typed = TypedTable(entry.name, entry.rows, entry.dice, loot)
            with place.prefix_refusals():
                made_table(typed)
            yield typed
