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
    Place,
    Price,
    RefersTo,
    Row,
    Spelled,
    fold,
    read_model,
    without_rules,
    written_number,
)
from tischrunde.rulebook.files.characters import Story, written_name, written_row
from tischrunde.rulesets.alpha.rules.character.between_fights import check_oddments
from tischrunde.rulesets.alpha.rules.character.derived import ATTRIBUTES, level_at, weapons_of
from tischrunde.rulesets.alpha.rules.figure import Figure, NaturalAttack
from tischrunde.rulesets.alpha.tables import RULES, Tables, kinds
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


class CharacterFile(StateEntry):
    model_config = ConfigDict(populate_by_name=True)

    name: Name
    character_class: Annotated[
        str, Field(alias="class"), RefersTo("classes"), Spelled("class", "Klasse")
    ]
    xp: Annotated[
        int, Field(ge=0, le=10**12), Spelled("Erfahrung", "Erfahrungspunkte", "EP", "experience")
    ] = 0
    level: Annotated[kinds.Positive | None, Spelled("Stufe")] = None
    """The level, where it is not what `xp` gives, as before the roll for a new one."""
    essence: kinds.Essence
    intuition: kinds.Score
    might: kinds.Might
    reflexes: kinds.Reflexes
    constitution: kinds.Constitution
    wits: kinds.Wits
    hit_points: kinds.HitPoints
    wounds: Annotated[Count, Spelled("Wunden")] = 0
    bonus_category: Annotated[str | None, RefersTo("categories"), Spelled("Bonuskategorie")] = None
    weapons: kinds.Weapons = ()
    empty_handed: Annotated[bool, Spelled("leere Hände")] = False
    armour: kinds.WornArmour = None
    shield: kinds.CarriedShield = None
    items: Annotated[tuple[str, ...], Spelled("Gegenstände")] = ()
    """Free text, one piece each. What the shop knows by that name is that ware."""
    oddments: Annotated[tuple[str, ...], Spelled("Krimskrams")] = ()
    """Free text that stays so, even if the shop has a ware of that name."""
    money: Annotated[Price, Spelled("Geld")] = Decimal(0)
    spells: kinds.Spells = ()
    spells_cast: Annotated[Count, Spelled("gewirkte Zauber")] = 0
    bonus: kinds.Adjustment = 0
    natural_armour: Annotated[kinds.Amount, Spelled("natürliche Rüstung")] = 0
    movement: Annotated[kinds.Amount | None, Spelled("Bewegung")] = None
    attack: Annotated[Name, Spelled("Angriff")] = Name("Angriff", "Attack")
    damage: Annotated[Dice | None, Spelled("Schaden")] = None
    size: Annotated[kinds.Size, Spelled("Größe")] = "normal"
    skills: Annotated[dict[str, kinds.Amount], RefersTo("skills"), Spelled("Fähigkeiten")] = Field(
        default_factory=dict
    )
    supplies: Annotated[dict[str, Count], RefersTo("wares"), Spelled("Vorräte")] = Field(
        default_factory=dict
    )
    story: Annotated[Story, Spelled("Geschichte")] = Story()


def read_figures(
    document: Mapping[str, Any], tables: Tables, source: str
) -> list[tuple[Figure, bytes | None]]:
    """Reads the character with its picture. One that breaks a rule of creation still loads."""
    known = known_rows(tables, Figure) | {"categories": CATEGORIES}
    body = without_rules(document, RULES, source, "character")
    file = read_model(CharacterFile, body, Place(source), known)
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
        natural_bonus=file.bonus,
        natural_armour=file.natural_armour,
        natural_movement=file.movement,
        natural_attack=NaturalAttack(file.attack, file.damage, file.size) if file.damage else None,
        story={heading: words for heading, words in file.story if words},
        **{name: getattr(file, name) for name in as_written},
    )
    with Place(source).blamed():
        figure = file.applied_to(figure)
        figure.check(tables)
        check_oddments(figure.oddments)
    return [(figure, file.picture_data)]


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
    weapons, attack = [row.key for row in weapons_of(tables, figure)], figure.natural_attack
    listed = Counter(key for key in (*weapons, figure.armour, figure.shield) if key)
    supplies = Counter(figure.items) - listed
    always: dict[str, object] = {
        "rules": RULES,
        "name": written_name(figure.name),
        "class": written_row(tables.classes, figure.character_class),
        "xp": figure.xp,
        **{str(attribute): getattr(figure, attribute) for attribute in ATTRIBUTES},
        "hit_points": figure.max_health,
        **({} if figure.natural_movement is None else {"movement": figure.natural_movement}),
    }
    if_set = {
        "level": figure.level != level_at(tables, figure.xp) and figure.level,
        "wounds": max(0, figure.max_health - figure.health),
        "bonus_category": figure.bonus_category and written_row(CATEGORIES, figure.bonus_category),
        "weapons": [written_row(tables.weapons, key) for key in weapons],
        "empty_handed": bool(weapons) and figure.weapon is None,
        "armour": figure.armour and written_row(tables.armour, figure.armour),
        "shield": figure.shield and written_row(tables.shields, figure.shield),
        "oddments": list(figure.oddments),
        "money": written_number(figure.money),
        "spells": [written_row(tables.spells, key) for key in figure.spells],
        "spells_cast": figure.spells_cast,
        "bonus": figure.natural_bonus,
        "natural_armour": figure.natural_armour,
        "attack": attack and written_name(attack.name),
        "damage": attack and str(attack.damage),
        "size": attack and attack.size,
        "skills": {written_row(tables.skills, key): n for key, n in figure.skills.items()},
        "supplies": {written_row(tables.wares, key): n for key, n in supplies.items()},
        "story": dict(figure.story),
        **written_state(figure, tables, pictures or {}),
    }
    return tomli_w.dumps(always | {key: value for key, value in if_set.items() if value})
