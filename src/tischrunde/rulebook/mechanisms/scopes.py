"""Which effects, and which of their fields, can work in a given place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tischrunde.i18n import Joined, Localizable, Name, Refusal
from tischrunde.rulebook.mechanisms.effects import HAPPENINGS, NEEDS, Effect
from tischrunde.rulebook.tables.outline import columns


@dataclass(frozen=True)
class Scope:
    """What effects can do in one place. Validators refuse the rest, and forms do not offer it."""

    kinds: tuple[str, ...]
    barred: tuple[str, ...] = ()
    """The fields that would do nothing here."""
    barred_in_damage: tuple[str, ...] = ()
    idle: tuple[tuple[str, str], ...] = ()
    """The kinds and fields that are accepted, but leave nothing to choose."""
    damage_needs_dice: bool = True

    def _barred(self, kind: str) -> tuple[str, ...]:
        return (*self.barred, *(self.barred_in_damage if kind == "damage" else ()))

    def needed(self, kind: str) -> str | None:
        return "dice" if kind == "damage" and self.damage_needs_dice else NEEDS.get(kind)

    def kinds_of(self, model: type[Effect]) -> Mapping[str, Name]:
        """The kinds that a rule set has of these, with their names."""
        words = columns(model)["kind"].choices
        return {kind: words[kind] for kind in self.kinds if kind in words}

    def fields_of(self, model: type[Effect], kind: str) -> Sequence[str]:
        """The fields that make a difference to an effect of this kind, the needed one first."""
        fields = (
            name
            for name, column in columns(model).items()
            if kind in column.only_for
            and name not in self._barred(kind)
            and (kind, name) not in self.idle
        )
        return sorted(fields, key=lambda name: (name != self.needed(kind), name in ("text", "on")))

    def require(self, effects: Iterable[Effect], where: Localizable) -> None:
        """Refuse an effect that cannot work in this place, which `where` names."""
        for effect in effects:
            if effect.kind not in self.kinds:
                raise Refusal(
                    "cannot-apply",
                    "{where}: the effect “{kind}” cannot apply here. Choose from: {choices}.",
                    where=where,
                    kind=effect.kind_name,
                    choices=Joined(self.kinds_of(type(effect)).values()),
                )
            effect.forbid(self._barred(effect.kind), where)
            if needed := self.needed(effect.kind):
                effect.require(needed)


SET_OFF_SCOPE = Scope(HAPPENINGS)
"""What a trait or a manoeuvre can set off."""
SPELL_SCOPE = Scope((*HAPPENINGS, "sense_movement"), ("on", "armour"))
"""A spell's own row says whom it reaches."""
