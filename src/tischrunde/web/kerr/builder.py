"""The character builder: widgets that show a `Draft` and take its steps."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias, TypeVar

from nicegui import ui

from tischrunde.engine.world import LONGEST_NAME
from tischrunde.rulebook import Row
from tischrunde.rulesets.kerr.figure import Attribute
from tischrunde.rulesets.kerr.tables import Cover, Skill, Species, Weapon
from tischrunde.tabletop.figures import AddCharacter
from tischrunde.web.kerr import facts
from tischrunde.web.kerr.draft import Draft, Worn
from tischrunde.web.kerr.marks import mark, reasons
from tischrunde.web.kerr.summary import summary
from tischrunde.web.kit import Node, Panel, Stepper, Still, box, button, heading, node, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Money, Refusal, Wordable, _

Step: TypeAlias = Callable[[Draft], Draft]
R = TypeVar("R", bound=Row)

KEPT = "kerr-draft"
ATTRIBUTES: dict[Attribute, tuple[Wordable, Wordable]] = {
    "st": (_("Strength"), _("How much you can take, and which weapons you can wield")),
    "dx": (_("Dexterity"), _("Whether you hit, and most things done by hand")),
    "iq": (_("Intelligence"), _("What you notice, and how much you have learned")),
}


class Builder:
    """The draft stays with the page until it is saved, so closing the builder loses nothing."""

    def __init__(self, sitting: Sitting, done: Callable[[], None]) -> None:
        self._sitting, self._say, self._done = sitting, sitting.say, done
        self._tables = facts.tables_of(sitting)
        self._storage = ui.context.client.storage
        kept: Draft | None = self._storage.get(KEPT)
        self._draft = kept if kept and kept.tables == self._tables else Draft.blank(self._tables)
        self._painters: list[Callable[[Draft], object]] = []
        self._saved = False
        with box("builder"), box("builder-columns"):
            with box("builder-steps"):
                self._identity()
                self._attributes()
                self._weapons()
                self._worn("armour", _("Armour"), self._tables.armour.values())
                self._worn("shield", _("Shield"), self._tables.shields.values())
                self._skills()
            with box("builder-summary", "aside", label=self._say(_("Summary"))):
                self._live(lambda draft: summary(draft, self._say))
                button(self._say(_("Bring to the table")), self._save, "primary")
        self._paint()

    def _identity(self) -> None:
        def face(species: Species, _draft: Draft) -> Node:
            return self._face(species, None, facts.attributes(species))

        with box("stack builder-step", "section"):
            self._name = ui.input(self._say(_("Name")), value=self._draft.name)
            self._name.props["maxlength"] = LONGEST_NAME
            self._name.on_value_change(lambda e: self._take(lambda d: d.named(e.value or "")))
            with box("picks picks-three", label=self._say(_("Species"))).props("role=group"):
                for species in _offered(self._tables.species.values()):
                    self._pick(species, Draft.of_species, lambda d: (d.species,), face)

    def _attributes(self) -> None:
        with box("stack builder-step", "section"):
            self._head(
                _("Attributes"),
                lambda draft: _("Points left: {left}", left=draft.points_left),
                {"rulings.creation_points": _("Points to spend")},
            )
            for attribute in ATTRIBUTES:
                self._attribute(attribute)

    def _attribute(self, attribute: Attribute) -> None:
        name, meaning = ATTRIBUTES[attribute]

        def wish(value: int) -> None:
            self._take(lambda draft: draft.raised(attribute, value - draft.value(attribute)))

        with box("card spread attribute"):
            with box("grow"):
                heading(self._say(Joined((attribute.upper(), name), " · ")), 3)
                text(self._say(meaning), "muted")
            stepper = Stepper(attribute.upper(), 0, wish)
        self._painters.append(
            lambda draft: stepper.show(
                draft.value(attribute),
                least=draft.value(attribute) - getattr(draft, attribute),
                most=draft.value(attribute) + draft.points_left,
            )
        )

    def _weapons(self) -> None:
        tables = self._tables

        def face(weapon: Weapon, _draft: Draft) -> Node:
            shots = weapon.ammunition and tables.goods[weapon.ammunition]
            ammunition = shots and _(
                "plus {ware} for {price}", ware=shots, price=facts.price(shots)
            )
            detail = facts.dotted(weapon.damage, facts.weapon_traits(weapon), ammunition)
            return self._face(weapon, facts.price(weapon), detail)

        def draw_hand(weapons: tuple[str, ...]) -> None:
            text(self._say(_("In hand:")), "muted")
            for key in sorted(weapons):
                wield = partial(self._take, partial(Draft.wielding, key=key))
                button(self._say(tables.weapons[key]), wield, "chip", pressed=key == weapons[0])

        offered = sorted(_offered(tables.weapons.values()), key=lambda weapon: weapon.min_st)
        money = facts.labelled(_("Starting money"), Money(tables.rulings.starting_money))
        ruled: dict[str, Wordable] = {"rulings.starting_money": money}
        ruled |= {f"weapons.{w.key}.price": facts.labelled(w, facts.price(w)) for w in offered}
        ruled |= {"rulings.below_min_st": _("Minimum ST")}
        with box("stack builder-step", "section", label=self._say(_("Weapons"))):
            self._head(_("Weapons"), _money_left, ruled)
            for title, missile in ((_("Close combat"), False), (_("At range"), True)):
                text(self._say(title), "eyebrow")
                with box("picks"):
                    for weapon in (w for w in offered if w.missile is missile):
                        self._pick(weapon, Draft.toggling_weapon, lambda d: d.weapons, face)
            hand = Panel(draw_hand, "cluster")
            self._painters.append(lambda d: hand.show(d.weapons if len(d.weapons) > 1 else None))

    def _worn(self, where: Worn, title: Wordable, rows: Iterable[Cover]) -> None:
        def face(cover: Cover, draft: Draft) -> Node:
            slung = cover.key == draft.shield and draft.figure.shield_slung
            place = _("on the back, since the weapon takes both hands") if slung else None
            detail = facts.dotted(facts.cover_traits(cover), place)
            return self._face(cover, facts.price(cover), detail)

        def toggle(draft: Draft, key: str) -> Draft:
            return draft.toggling_worn(where, key)

        with box("stack builder-step", "section", label=self._say(title)):
            self._head(title, _money_left, {})
            with box("picks"):
                for cover in _offered(rows):
                    self._pick(cover, toggle, lambda draft: (getattr(draft, where),), face)

    def _skills(self) -> None:
        tables = self._tables

        def face(skill: Skill, draft: Draft) -> Node:
            if skill in draft.missing_skills:
                return self._face(skill, None, _("for your gear"), "tone-critical")
            return self._face(skill, None, _("from IQ {least}", least=skill.min_iq))

        def count(draft: Draft) -> Wordable:
            chosen = len(draft.skills)
            return _(
                "{chosen} chosen, up to {most} suggested",
                chosen=chosen,
                most=draft.suggested_skills,
            )

        offered = _offered(tables.skills.values())
        ruled: dict[str, Wordable] = {"rulings.starting_skills_per_iq": _("Number of skills")}
        ruled |= {f"skills.{skill.key}.min_iq": skill for skill in offered}
        with box("stack builder-step", "section", label=self._say(_("Skills"))):
            self._head(_("Skills"), count, ruled)
            with box("picks picks-small"):
                for skill in offered:
                    self._pick(skill, Draft.toggling_skill, lambda draft: draft.skills, face)

    def _head(
        self, title: Wordable, tally: Callable[[Draft], Wordable], ruled: dict[str, Wordable]
    ) -> None:
        with box("builder-head"):
            heading(self._say(title))
            mark(reasons(self._tables, ruled), self._say)
            self._live(lambda draft: node("tally", self._say(tally(draft))))

    def _face(
        self, row: Row, price: Wordable | None, detail: Wordable, tone: str = "muted"
    ) -> Node:
        say = self._say
        name = node("pick-name", say(row))
        title = node("pick-title", name, node("pick-price", say(price)) if price else None)
        return node("", title, node(f"pick-detail {tone}", say(detail)))

    def _pick(
        self,
        row: R,
        step: Callable[[Draft, str], Draft],
        chosen: Callable[[Draft], Iterable[str | None]],
        face: Callable[[R, Draft], Node],
    ) -> None:
        """A row to tap. If the step would be refused, the button already says why."""
        with button("", lambda: self._take(lambda d: step(d, row.key)), classes="pick") as pick:
            shown = Still(node(""))

        def paint(draft: Draft) -> None:
            why = None
            try:
                step(draft, row.key)
            except Refusal as refusal:
                why = node("pick-refusal", self._say(refusal))
            pick.press(row.key in chosen(draft))
            shown.show(node("pick-face pick-closed" if why else "pick-face", face(row, draft), why))

        self._painters.append(paint)

    def _live(self, tree: Callable[[Draft], Node]) -> None:
        shown = Still(node(""))
        self._painters.append(lambda draft: shown.show(tree(draft)))

    def _take(self, step: Step) -> None:
        def advance() -> None:
            self._draft = self._storage[KEPT] = step(self._draft)

        if not self._saved and self._sitting.attempt(advance):
            self._paint()

    def _paint(self) -> None:
        for paint in self._painters:
            paint(self._draft)

    def _save(self) -> None:
        if self._saved:
            return
        if not self._sitting.attempt(self._draft.finished):
            _unawaited = self._name.run_method("focus")
        elif self._sitting.send(AddCharacter(self._draft.finished())):
            self._saved = True
            self._storage.pop(KEPT, None)
            self._done()


def _offered(rows: Iterable[R]) -> list[R]:
    return [row for row in rows if not row.retired]


def _money_left(draft: Draft) -> Wordable:
    return _("{money} left", money=Money(draft.money_left))
