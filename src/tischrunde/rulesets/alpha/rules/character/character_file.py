"""An Alpha character as a TOML file that people can read and write. § none: table tool"""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any

import tomli_w
from pydantic import ConfigDict, Field

from tischrunde.dice import Dice
from tischrunde.i18n import Localizable, Name, Refusal
from tischrunde.rulebook import (
    Location,
    Price,
    RefersTo,
    Row,
    Spellings,
    fold,
    number_for_file,
    read_model,
    without_rules,
)
from tischrunde.rulebook.files.characters import Story, name_to_toml, row_to_toml
from tischrunde.rulebook.files.fields import overlaid
from tischrunde.rulesets.alpha.rules.character.between_fights import check_oddments
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, level_at, weapons_of
from tischrunde.rulesets.alpha.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.alpha.tables import RULES, Tables, field_types
from tischrunde.tabletop.figures.character_files import (
    StateEntry,
    known_rows,
    state_left_out,
    written_state,
)

CATEGORIES = {
    row.key: row
    for row in (
        Row(key="melee", name=Name("Mêlée", "Mêlée"), aliases=("Nahkampf",)),
        Row(key="firearms", name=Name("Feuerwaffen", "Firearms"), aliases=("Feuerwaffe",)),
        Row(key="ranged", name=Name("Fernkampf", "Ranged")),
        Row(key="defence", name=Name("Verteidigung", "Defence"), aliases=("defense",)),
    )
}
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class FigureEntry(StateEntry):
    """The keys that describe any figure, also one without a class."""

    model_config = ConfigDict(populate_by_name=True)

    name: Name
    character_class: Annotated[
        str | None, Field(alias="class"), RefersTo("classes"), Spellings("class", "Klasse")
    ] = None
    xp: Annotated[
        int, Field(ge=0, le=10**12), Spellings("Erfahrung", "Erfahrungspunkte", "EP", "experience")
    ] = 0
    level: Annotated[field_types.Positive | None, Spellings("Stufe")] = None
    """The level, where it is not what `xp` gives, as before the roll for a new one."""
    essence: field_types.Essence
    intuition: field_types.Score
    might: field_types.Might
    reflexes: field_types.Reflexes
    constitution: field_types.Constitution
    wits: field_types.Wits
    hit_points: field_types.HitPoints
    wounds: Annotated[Count, Spellings("Wunden")] = 0
    bonus_category: Annotated[str | None, RefersTo("categories"), Spellings("Bonuskategorie")] = (
        None
    )
    weapons: field_types.Weapons = ()
    empty_handed: Annotated[bool, Spellings("leere Hände")] = False
    armour: field_types.WornArmour = None
    shield: field_types.CarriedShield = None
    items: Annotated[tuple[str, ...], Spellings("Gegenstände")] = ()
    """Free text, one piece each. What the shop knows by that name is that ware."""
    oddments: Annotated[tuple[str, ...], Spellings("Krimskrams")] = ()
    """Free text that stays so, even if the shop has a ware of that name."""
    money: Annotated[Price, Spellings("Geld")] = Decimal(0)
    spells: field_types.Spells = ()
    spells_cast: Annotated[Count, Spellings("gewirkte Zauber")] = 0
    bonus: field_types.Adjustment = 0
    natural_armour: Annotated[field_types.Amount, Spellings("natürliche Rüstung")] = 0
    movement: Annotated[field_types.Amount | None, Spellings("Bewegung")] = None
    attack: Annotated[Name, Spellings("Angriff")] = Name("Angriff", "Attack")
    damage: Annotated[Dice | None, Spellings("Schaden")] = None
    size: Annotated[field_types.Size, Spellings("Größe")] = "normal"
    material: Annotated[str | None, RefersTo("materials")] = None
    skills: Annotated[
        dict[str, field_types.Amount], RefersTo("skills"), Spellings("Fähigkeiten")
    ] = Field(default_factory=dict)
    supplies: Annotated[dict[str, Count], RefersTo("wares"), Spellings("Vorräte")] = Field(
        default_factory=dict
    )
    story: Annotated[Story, Spellings("Geschichte")] = Story()


class CharacterFile(FigureEntry):
    character_class: Annotated[
        str, Field(alias="class"), RefersTo("classes"), Spellings("class", "Klasse")
    ]


def read_figures(
    document: Mapping[str, Any], tables: Tables, source: str
) -> list[tuple[Figure, bytes | None]]:
    """Reads the character with its picture. One that breaks a rule of creation still loads."""
    body = without_rules(document, RULES, source, "character")
    file = read_model(CharacterFile, body, Location(source), _known(tables))
    return [(_figure(tables, file, Location(source)), file.picture_data)]


def with_values(
    figure: Figure, values: Mapping[str, Any], tables: Tables, location: Location
) -> Figure:
    keys = overlaid(FigureEntry, values_of(figure, tables), values, location)
    return _figure(tables, read_model(FigureEntry, keys, location, _known(tables)), location)


def _known(tables: Tables) -> dict[str, Mapping[str, Row]]:
    return known_rows(tables, Figure) | {"categories": CATEGORIES}


def _figure(tables: Tables, file: FigureEntry, location: Location) -> Figure:
    wares = {fold(name): ware.key for ware in tables.wares.values() for name in ware.spellings}
    items = Counter(key for key in (*file.weapons, file.armour, file.shield) if key)
    items.update(wares[fold(words)] for words in file.items if fold(words) in wares)
    items.update(file.supplies)
    as_written = (*ATTRIBUTES, "bonus_category", "character_class", "xp", "money", "spells_cast")
    figure = Figure(
        name=file.name,
        health=max(0, file.hit_points - file.wounds),
        max_health=file.hit_points,
        level=file.level or level_at(tables, file.xp),
        skills={key: points for key, points in file.skills.items() if points},
        items=dict(+items),
        oddments=(*(w for w in file.items if w and fold(w) not in wares), *file.oddments),
        weapon=file.weapons[0] if file.weapons and not file.empty_handed else None,
        armour=file.armour,
        shield=file.shield,
        spells=tuple(dict.fromkeys(file.spells)),
        material=file.material,
        natural_bonus=file.bonus,
        natural_armour=file.natural_armour,
        natural_movement=file.movement,
        natural_attack=NaturalAttack(file.attack, file.damage, file.size) if file.damage else None,
        story={heading: words for heading, words in file.story if words},
        **{name: getattr(file, name) for name in as_written},
    )
    with location.prefix_refusals():
        figure = file.applied_to(figure)
        figure.check(tables)
        check_oddments(figure.oddments)
    return figure


def left_out(figure: Figure) -> list[Localizable]:
    return list(state_left_out(figure))


def write_character(
    figure: Figure,
    tables: Tables,
    companions: Sequence[Figure] = (),
    pictures: Mapping[str, bytes] | None = None,
) -> str:
    """The file's text. Rows go by their German names, and defaults are left out."""
    if figure.character_class is None:
        raise Refusal(
            "no_class",
            "{name} has no class, so there is no character file. Choose a character.",
            name=figure.name,
        )
    return tomli_w.dumps({"rules": RULES, **values_of(figure, tables, pictures)})


def values_of(
    figure: Figure, tables: Tables, pictures: Mapping[str, bytes] | None = None
) -> dict[str, Any]:
    kind = figure.character_class
    weapons, attack = [row.key for row in weapons_of(tables, figure)], figure.natural_attack
    listed = Counter(key for key in (*weapons, figure.armour, figure.shield) if key)
    supplies = Counter(figure.items) - listed
    always: dict[str, object] = {
        "name": name_to_toml(figure.name),
        **({"class": row_to_toml(tables.classes, kind)} if kind else {}),
        "xp": figure.xp,
        **{str(attribute): getattr(figure, attribute) for attribute in ATTRIBUTES},
        "hit_points": figure.max_health,
        **({} if figure.natural_movement is None else {"movement": figure.natural_movement}),
    }
    if_set = {
        "level": figure.level != level_at(tables, figure.xp) and figure.level,
        "wounds": max(0, figure.max_health - figure.health),
        "bonus_category": figure.bonus_category and row_to_toml(CATEGORIES, figure.bonus_category),
        "weapons": [row_to_toml(tables.weapons, key) for key in weapons],
        "empty_handed": bool(weapons) and figure.weapon is None,
        "armour": figure.armour and row_to_toml(tables.armour, figure.armour),
        "shield": figure.shield and row_to_toml(tables.shields, figure.shield),
        "oddments": list(figure.oddments),
        "money": number_for_file(figure.money),
        "spells": [row_to_toml(tables.spells, key) for key in figure.spells],
        "spells_cast": figure.spells_cast,
        "bonus": figure.natural_bonus,
        "natural_armour": figure.natural_armour,
        "attack": attack and name_to_toml(attack.name),
        "damage": attack and str(attack.damage),
        "size": attack and attack.size,
        "material": figure.material and row_to_toml(tables.materials, figure.material),
        "skills": {row_to_toml(tables.skills, key): n for key, n in figure.skills.items()},
        "supplies": {row_to_toml(tables.wares, key): n for key, n in supplies.items()},
        "story": dict(figure.story),
        **written_state(figure, tables, pictures or {}),
    }
    return always | {key: value for key, value in if_set.items() if value}
