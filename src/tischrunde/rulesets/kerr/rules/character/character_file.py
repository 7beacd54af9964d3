"""A KERR character as a TOML file that people can read and write. § none: table tool"""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, Self

import tomli_w
from pydantic import Field, model_validator

from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.engine.validation import MAX_NAME_LENGTH
from tischrunde.i18n import Localizable, Name, Refusal, _
from tischrunde.rulebook import (
    Location,
    Price,
    RefersTo,
    Spellings,
    fold,
    number_for_file,
    read_model,
    without_rules,
)
from tischrunde.rulebook.files.characters import Story, name_to_toml, row_to_toml
from tischrunde.rulebook.files.fields import overlaid
from tischrunde.rulesets.kerr.rules.character.gear import equipped, takes_both_hands, weapons_of
from tischrunde.rulesets.kerr.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.kerr.rules.skills.invention import MAX_PROPOSALS
from tischrunde.rulesets.kerr.tables import RULES, Tables, load_tables
from tischrunde.rulesets.kerr.tables.beings import CarriedShield, Skills, Weapons, WornArmour
from tischrunde.rulesets.kerr.tables.field_types import (
    Adjustment,
    Amount,
    Dexterity,
    Intelligence,
    Protection,
    Strength,
)
from tischrunde.tabletop.figures.character_files import (
    StateEntry,
    known_rows,
    state_left_out,
    written_state,
)

Words = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]


class FigureEntry(StateEntry):
    """The keys that a character and a companion share."""

    name: Name
    species: Annotated[str | None, RefersTo("species"), Spellings("Spezies")] = None
    st: Strength
    dx: Annotated[Dexterity, Field(ge=0)]
    iq: Annotated[Intelligence, Field(ge=0)]
    ma: Annotated[int | None, Field(ge=0, le=99), Spellings("Bewegung", "movement")] = None
    skills: Skills = ()
    weapons: Weapons = ()
    empty_handed: Annotated[bool, Spellings("leere Hände")] = False
    armour: WornArmour = None
    shield: CarriedShield = None
    shield_slung: Annotated[bool, Spellings("Schild auf dem Rücken")] = False
    school: Annotated[str | None, RefersTo("schools"), Spellings("Schule")] = None
    material: Annotated[str, RefersTo("materials")] = "organic"
    money: Annotated[Price, Spellings("Geld")] = Decimal(0)
    wounds: Annotated[int, Field(ge=0, le=1_000_000), Spellings("Wunden")] = 0
    tended: Annotated[bool, Spellings("versorgt")] = False
    load: Annotated[Adjustment, Spellings("Last")] = 0
    items: Annotated[
        dict[str, Annotated[int, Field(ge=0, le=1_000_000)]],
        RefersTo("wares"),
        Spellings("Gegenstände", "Ausrüstung"),
    ] = Field(default_factory=dict)
    """Pieces carried besides the listed weapons, armour and shield."""
    profession: Annotated[str | None, RefersTo("professions")] = None
    spells: Annotated[tuple[str, ...], RefersTo("spells"), Spellings("Zauber")] = ()
    spell_form: Annotated[str, Spellings("Energieball")] = ""
    shards: Annotated[tuple[str, ...], RefersTo("spells"), Spellings("Scherben")] = ()
    learning: Annotated[dict[str, Amount], RefersTo("skills"), Spellings("Lernen")] = Field(
        default_factory=dict
    )
    own_skills: Annotated[tuple[str, ...], Spellings("eigene Fertigkeiten")] = ()
    """Skills that the group invented, which another table may lack."""
    own_learning: Annotated[dict[str, Amount], Spellings("eigenes Lernen")] = Field(
        default_factory=dict
    )
    proposed_skills: Annotated[
        tuple[Words, ...], Field(max_length=MAX_PROPOSALS), Spellings("vorgeschlagene Fertigkeiten")
    ] = ()
    protection: Protection = 0
    attack: Annotated[Name, Spellings("Angriff")] = Name("Angriff", "Attack")
    damage: Annotated[Dice | None, Spellings("Schaden")] = None
    dive: Annotated[Dice | None, Spellings("Sturzflug")] = None
    flies: Annotated[bool, Spellings("fliegt")] = False
    story: Annotated[Story, Spellings("Geschichte")] = Story()

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not all(0 < len(name) <= MAX_NAME_LENGTH for name in (self.name.de, self.name.en)):
            raise Refusal(
                "bad_name", "Give a name of 1 to {limit} characters.", limit=MAX_NAME_LENGTH
            )
        return self


class CompanionEntry(FigureEntry):
    kind: Annotated[str | None, RefersTo("creatures"), Spellings("Art")] = None
    tricks: Annotated[tuple[Words, ...], Spellings("Befehle", "commands")] = ()


class CharacterFile(FigureEntry):
    species: Annotated[str, RefersTo("species"), Spellings("Spezies")]
    dx: Dexterity
    iq: Intelligence
    companions: Annotated[tuple[CompanionEntry, ...], Spellings("Begleiter")] = ()


def read_figures(
    document: Mapping[str, Any], tables: Tables, source: str
) -> list[tuple[Figure, bytes | None]]:
    """Reads the character and then its companions, each with its picture.

    One that breaks a rule of creation still loads, and `creation.warnings` lists the breach.
    """
    # A campaign's own bestiary is secret, so a file can name only the built-in creatures.
    known = known_rows(tables, Figure) | {"creatures": load_tables().creatures}
    body = without_rules(document, RULES, source, "character")
    file = read_model(CharacterFile, body, Location(source), known)
    with Location(source).prefix_refusals():
        figures = [(_figure(tables, file), file.picture_data)]
        for entry in file.companions:
            animal = evolve(_figure(tables, entry), breed=entry.kind, tricks=entry.tricks)
            figures.append((evolve(animal, creature=True), entry.picture_data))
    return figures


def with_values(
    figure: Figure, values: Mapping[str, Any], tables: Tables, location: Location
) -> Figure:
    keys = overlaid(FigureEntry, values_of(figure, tables), values, location)
    entry = read_model(FigureEntry, keys, location, known_rows(tables, Figure))
    with location.prefix_refusals():
        return _figure(tables, entry)


def _figure(tables: Tables, file: FigureEntry) -> Figure:
    usual_ma = tables.species[file.species].ma if file.species else 0
    keys = {fold(name): row.key for row in tables.skills.values() for name in row.spellings}
    own: dict[str, int | None] = {**file.own_learning, **dict.fromkeys(file.own_skills)}
    here = {keys[fold(name)]: wins for name, wins in own.items() if fold(name) in keys}
    figure = Figure(
        name=file.name,
        health=file.st - file.wounds,
        max_health=file.st,
        dx=file.dx,
        iq=file.iq,
        ma=usual_ma if file.ma is None else file.ma,
        species=file.species,
        skills=tuple(dict.fromkeys((*file.skills, *(k for k in here if here[k] is None)))),
        learning=file.learning | {key: wins for key, wins in here.items() if wins is not None},
        foreign_skills={name: wins for name, wins in own.items() if fold(name) not in keys},
        profession=file.profession,
        spells=tuple(dict.fromkeys(file.spells)),
        spell_form=file.spell_form,
        shards=file.shards,
        natural_protection=file.protection,
        natural_attack=NaturalAttack(file.attack, file.damage) if file.damage else None,
        dive=file.dive,
        flies=file.flies,
        story={heading: words for heading, words in file.story if words},
        school=file.school,
        material=file.material,
        weapon=file.weapons[0] if file.weapons and not file.empty_handed else None,
        armour=file.armour,
        shield=file.shield,
        shield_slung=file.shield_slung,
        load=file.load,
        tended=file.tended,
        proposed_skills=tuple(dict.fromkeys(file.proposed_skills)),
        money=file.money,
        items=_items(tables, file),
    )
    return equipped(tables, file.applied_to(figure))


def _items(tables: Tables, file: FigureEntry) -> dict[str, int]:
    items = Counter(key for key in (*file.weapons, file.armour, file.shield) if key)
    items.update(file.items)
    for key in file.weapons:
        ammunition = tables.weapons[key].ammunition
        if ammunition and ammunition not in items:
            items[ammunition] = tables.rulings.default_shots
    return dict(+items)


def left_out(figure: Figure) -> list[Localizable]:
    temporary = (
        _("kneeling or lying") if figure.stance != "standing" else None,
        _("gathered energy") if figure.charges or figure.gatherings else None,
        _("the former limit for death") if figure.dead_below is not None else None,
    )
    return [*state_left_out(figure), *filter(None, temporary)]


def write_character(
    figure: Figure,
    tables: Tables,
    companions: Sequence[Figure] = (),
    pictures: Mapping[str, bytes] | None = None,
) -> str:
    """The file's text. Rows go by their German names, and defaults are left out."""
    if figure.species is None:
        raise Refusal(
            "no_species",
            "{name} has no species, so there is no character file. Choose a character.",
            name=figure.name,
        )
    document = {"rules": RULES, **values_of(figure, tables, pictures)}
    if companions:
        document["companions"] = [_companion(one, tables, pictures or {}) for one in companions]
    return tomli_w.dumps(document)


def _companion(figure: Figure, tables: Tables, pictures: Mapping[str, bytes]) -> dict[str, Any]:
    creatures = load_tables().creatures
    if_set = {
        "kind": figure.breed in creatures and row_to_toml(creatures, figure.breed or ""),
        "tricks": list(figure.tricks),
    }
    return values_of(figure, tables, pictures) | {key: one for key, one in if_set.items() if one}


def values_of(
    figure: Figure, tables: Tables, pictures: Mapping[str, bytes] | None = None
) -> dict[str, Any]:
    species = tables.species[figure.species] if figure.species else None
    usual, attack = load_tables().skills, figure.natural_attack
    had: dict[str, int | None] = {**figure.learning, **dict.fromkeys(figure.skills)}
    own = {**figure.foreign_skills}
    own |= {tables.skills[key].name.de: wins for key, wins in had.items() if key not in usual}
    weapons = weapons_of(tables, figure)
    always = {
        "name": name_to_toml(figure.name),
        **({"species": row_to_toml(tables.species, species.key)} if species else {}),
        "st": figure.st,
        "dx": figure.dx,
        "iq": figure.iq,
        **({"ma": figure.ma} if species is None or figure.ma != species.ma else {}),
    }
    if_set = {
        "skills": [row_to_toml(tables.skills, key) for key in figure.skills if key in usual],
        "own_skills": [name for name, wins in own.items() if wins is None],
        "profession": figure.profession and row_to_toml(tables.professions, figure.profession),
        "spells": [row_to_toml(tables.spells, key) for key in figure.spells],
        "spell_form": figure.spell_form,
        "shards": [row_to_toml(tables.spells, key) for key in figure.shards],
        "weapons": [row_to_toml(tables.weapons, weapon.key) for weapon in weapons],
        "empty_handed": bool(weapons) and figure.weapon is None,
        "armour": figure.armour and row_to_toml(tables.armour, figure.armour),
        "shield": figure.shield and row_to_toml(tables.shields, figure.shield),
        "shield_slung": figure.shield_slung and not takes_both_hands(tables, figure.weapon),
        "school": figure.school and row_to_toml(tables.schools, figure.school),
        "material": figure.material != "organic" and row_to_toml(tables.materials, figure.material),
        "money": number_for_file(figure.money),
        "wounds": max(0, figure.st - figure.health),
        "tended": figure.tended,
        "proposed_skills": list(figure.proposed_skills),
        "load": figure.load,
        "protection": figure.natural_protection,
        "attack": attack and name_to_toml(attack.name),
        "damage": attack and str(attack.damage),
        "dive": figure.dive and str(figure.dive),
        "flies": figure.flies,
        "learning": {
            row_to_toml(tables.skills, k): n for k, n in figure.learning.items() if k in usual
        },
        "own_learning": {name: wins for name, wins in own.items() if wins is not None},
        "story": dict(figure.story),
        "items": {row_to_toml(tables.wares, k): n for k, n in _unlisted(tables, figure).items()},
        **written_state(figure, tables, pictures or {}),
    }
    return always | {key: value for key, value in if_set.items() if value}


def _unlisted(tables: Tables, figure: Figure) -> dict[str, int]:
    weapons = weapons_of(tables, figure)
    listed = [*(weapon.key for weapon in weapons), figure.armour, figure.shield]
    rest = Counter(figure.items) - Counter(key for key in listed if key)
    # An empty quiver has to be spelled out, or reading the file would fill it.
    return {weapon.ammunition: 0 for weapon in weapons if weapon.ammunition} | dict(rest)
