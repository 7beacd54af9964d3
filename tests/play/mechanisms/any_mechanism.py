"""Makes valid traits, conditions and manoeuvres of every kind, and hands them to figures."""

from tischrunde.engine import evolve
from tischrunde.i18n import Refusal
from tischrunde.rulebook import Location
from tischrunde.rulebook.mechanisms.effects import AVOIDABLE, HAPPENINGS, LASTING, ON_AN_ATTACK
from tischrunde.rulebook.mechanisms.traits import SET_OFF
from tischrunde.rulebook.tables.layers import with_sections
from tischrunde.rulebook.tables.outline import columns

TRAITS, CONDITIONS, MANOEUVRES, SPELLS = 14, 4, 6, 2
SECRET = "Xyzzy"
"""It is in the name of every secret trait, and nowhere else."""
OCCASIONS = ("attacking", "attacked", "hitting", "wounded", "turn", "always")
CARRIERS = ("species", "classes", "skills", "goods", "weapons", "armour", "shields")


class MechanismMaker:
    """Draws rows as an author would type them. The tables' own models say which are valid."""

    def __init__(self, tables, rng):
        self.tables, self.rng, self.models = tables, rng, tables.row_types()
        self.effect_fields = columns(columns(self.models["traits"])["effects"].model)
        self.conditions = [f"state_{n}" for n in range(CONDITIONS)]
        self.traits = [f"{SECRET.lower()}_{n}" if n < 4 else f"trait_{n}" for n in range(TRAITS)]
        rng.shuffle(self.traits)
        self.materials = [*tables.materials, "odd_stuff"]

    def some(self, share, **fields):
        return {key: value for key, value in fields.items() if self.rng.random() < share}

    def choices(self, table, field):
        return list(columns(self.models[table])[field].choices)

    def effect(self, kinds):
        rng = self.rng
        kind = rng.choice([kind for kind in kinds if kind in self.effect_fields["kind"].choices])
        values = {
            "damage": {"dice": rng.choice(["1", "1d4", "1d6-2", "2d6"])},
            "healing": {"dice": rng.choice(["1", "1d2", "1d4-2"])},
            "damage_bonus": {"dice": rng.choice(["2", "1d4", "1d6-4"])},
            "damage_factor": {"percent": rng.choice([0, 50, 150, 200])},
            "modifier": {"modifier": rng.choice([-4, -1, 1, 3])},
            "protection": {"modifier": rng.choice([-9, -2, 1])},
            "movement": {"modifier": rng.choice([-99, -3, 2])},
            "reach": {"hexes": rng.choice([1, 2, 3])},
            "push": self.some(0.7, hexes=rng.choice([1, 2, 6])),
            "condition": self.some(0.85, condition=rng.choice(self.conditions)),
            "end_condition": {"condition": rng.choice(self.conditions)},
            "text": {"text": "Something stirs"},
        }
        return {"kind": kind, **values.get(kind, {})}

    def on_rolls(self):
        field = "attribute" if "attribute" in self.effect_fields else "applies_to"
        return self.some(0.7, **{field: self.rng.choice(list(self.effect_fields[field].choices))})

    def happening(self, *, of_a_spell=False):
        rng, effect = self.rng, self.effect((*HAPPENINGS, "condition", "damage"))
        kind = effect["kind"]
        if kind == "modifier":
            effect |= self.on_rolls()
        if kind in ("modifier", "condition"):
            effect |= self.some(0.6, turns=rng.choice([1, 2]))
        if kind in AVOIDABLE and rng.random() < 0.4:
            if "save" in self.effect_fields:
                effect |= {"save": True, "against": rng.choice(["magic", "mundane"])}
            else:
                effect |= {"check": rng.choice(["st", "dx", "iq"])}
            effect |= self.some(0.4, check_modifier=rng.choice([-20, -2, 2, 20]))
        if kind != "text" and not of_a_spell:
            effect |= self.some(0.3, on=rng.choice(["self", "other"]))
            effect |= self.some(0.4 * (kind == "damage"), armour=True)
        return effect

    def happenings(self, **how):
        return [self.happening(**how) for _ in range(self.rng.choice([1, 1, 2, 3]))]

    def only(self):
        rng, cases = self.rng, columns(columns(self.models["traits"])["only"].model)
        return self.some(
            0.09,
            **{"from": rng.choice(["front", "side", "behind"])},
            manner=rng.choice(list(cases["manner"].choices)),
            material=rng.choice(self.materials),
            distance_at_least=rng.choice([1, 2, 4]),
            damage_at_least=rng.choice([1, 3]),
            health_at_most=rng.choice([3, 8]),
            unaware=True,
            condition=rng.choice(self.conditions),
            not_condition=rng.choice(self.conditions),
        )

    def trait(self, key, when):
        if when in SET_OFF:
            effects = self.happenings()
        else:
            kinds = LASTING if when == "always" else (*ON_AN_ATTACK, "reach")
            effects = [self.effect(kinds) for _ in range(self.rng.choice([1, 1, 2]))]
        if when == "always":
            effects = [e | self.on_rolls() if e["kind"] == "modifier" else e for e in effects]
        secret = {"unknown": True} if key.startswith(SECRET.lower()) else {}
        row = {"when": when, "only": self.only(), "effects": effects}
        if when == "wounded" and self.rng.random() < 0.1:  # It sets itself off, back and forth.
            row = {"when": when, "effects": [{"kind": "damage", "dice": "1", "on": "other"}]}
            return row | secret | {"everyone": True}
        return row | secret | self.some(0.1, everyone=True)

    def condition(self):
        rng = self.rng
        lasts = rng.choice([{}, {"turns": 0}, {"turns": 1}, {"turns": 3}, {"minutes": 10}])
        ends = self.some(0.5, check=rng.choice(self.choices("conditions", "check")))
        return {"traits": rng.sample(self.traits, rng.choice([0, 1, 2])), **lasts, **ends}

    def manoeuvre(self):
        rng, tables = self.rng, self.tables
        row = {
            "move": rng.choice(["none", "half", "full"]),
            "target": rng.choice(["enemy"] * 4 + ["friend", "self"]),
            "reach": rng.choice([1, 1, 2, 5]),
            "success": self.happenings(),
        }
        row |= self.some(
            0.1,
            skill=rng.choice(list(tables.skills)[:6]),
            weapons=rng.sample(list(tables.weapons), 5),
            shield=True,
            good="torch",
            trait=rng.choice(self.traits),
        )
        if rng.random() < 0.8:
            row["check"] = rng.choice(self.choices("manoeuvres", "check"))
            row |= {"skill": next(iter(tables.skills))} if row["check"] == "skill" else {}
            row |= self.some(
                0.4,
                against=rng.choice(self.choices("manoeuvres", "against")),
                modifier=rng.choice([-20, -2, 3, 20]),
                failure=self.happenings(),
            )
        return row

    def spell(self):
        target = self.rng.choice(["enemy", "enemy", "friend"])
        row = {"target": target, "range": 8, "effects": self.happenings(of_a_spell=True)}
        if "release" in columns(self.models["spells"]):
            row["release"] = self.rng.choice(self.choices("spells", "release"))
        return row

    def with_row(self, tables, table, key, draw):
        """Draws again until the row is valid."""
        for _ in range(200):
            try:
                return with_sections(tables, {table: {key: draw()}}, Location("random"))
            except Refusal as refusal:
                refused = refusal
        raise AssertionError(f"No valid row for {table}: {refused}")

    def made(self):
        """The tables with new mechanisms and spells, and with traits on many built-in rows."""
        rng = self.rng
        first = {"materials": {"odd_stuff": {}}, "conditions": {key: {} for key in self.conditions}}
        tables = with_sections(self.tables, first, Location("random"))
        occasions = [*OCCASIONS, *rng.choices(OCCASIONS, k=TRAITS - len(OCCASIONS))]
        draws = [
            *(
                ("traits", key, lambda key=key, when=when: self.trait(key, when))
                for key, when in zip(self.traits, occasions, strict=True)
            ),
            *(("conditions", key, self.condition) for key in self.conditions),
            *(("manoeuvres", f"trick_{n}", self.manoeuvre) for n in range(MANOEUVRES)),
            *(("spells", f"charm_{n}", self.spell) for n in range(SPELLS)),
        ]
        for draw in draws:
            tables = self.with_row(tables, *draw)
        carried = {
            table: {
                key: {"traits": [rng.choice(self.traits)]} for key in rows if rng.random() < 0.3
            }
            for table, rows in self.tables.by_table().items()
            if table in CARRIERS
        }
        return with_sections(tables, carried, Location("random"))


def with_random_mechanisms(tables, rng):
    return MechanismMaker(tables, rng).made()


def with_random_traits(figure, tables, rng):
    """The figure with traits of its own, the new spells if it casts, and perhaps another body."""
    traits = tuple(rng.sample(list(tables.traits), rng.choice([0, 1, 2, 3])))
    material = "odd_stuff" if rng.random() < 0.3 else figure.material
    casts = figure.spells or getattr(figure, "school", None)
    spells = (*figure.spells, *list(tables.spells)[-SPELLS:]) if casts else ()
    return evolve(figure, traits=traits, material=material, spells=spells)
