"""The game master's form for a door or another object, with the fields of its kind."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from tischrunde.board import Door, Lockable, ObjectId
from tischrunde.dice import Dice
from tischrunde.engine import evolve
from tischrunde.engine.objects import AnyObject, Container, Exit, Lamp, Pin, Trap
from tischrunde.i18n import Localizable, Name, Refusal, _, in_context
from tischrunde.rulebook.mechanisms.tables import mechanisms_of
from tischrunde.tabletop.checks.kinds import kinds_of_check
from tischrunde.tabletop.objects.building import RemoveObject, SetObject
from tischrunde.tabletop.objects.validation import MAX_PIN_NUMBER
from tischrunde.tabletop.objects.wording import MATERIALS, Mention
from tischrunde.tabletop.typed_text import as_typed
from tischrunde.web.figures.condition_fields import condition_fields
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.notes.box import note_box
from tischrunde.web.objects.contents import contents_list
from tischrunde.web.objects.destination import destination_fields
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

Fields = dict[str, Callable[[], Any]]
"""The reader of each of an object's values that the form has."""


def open_object_form(session: PageSession, key: ObjectId, *, new: bool = False) -> None:
    """A `new` object goes again if its form is closed with nothing done."""
    try:
        scene, old = session.view.find_object(key)
    except Refusal as refusal:
        session.refuse(refusal)
        return
    form = Form(session, Mention(old.kind).label)
    fields = {"name": _words(session, form, _("Name"), old.name), **_fields(session, form, old)}
    with form.dialog:
        note_box(session, key)

    def entered() -> AnyObject:
        return evolve(old, **{name: read() for name, read in fields.items()})

    edited = merge_edits(lambda: session.view.find_object(key)[1], entered)
    placed = not new

    def place() -> None:
        nonlocal placed
        placed = True

    def discard() -> None:
        now = session.view.scenes.get(scene.id)
        untouched = now and now.objects.get(key) == old and key not in session.view.notes
        if untouched and not placed:
            session.send(RemoveObject(key))

    form.dialog.on_closed(discard)
    form.submit(_("Remove"), partial(RemoveObject, key), look="plain")
    keep = _("Place on the map") if new else _("Keep the changes")
    form.submit(keep, lambda: SetObject(scene.id, edited()), then=place)


def _fields(session: PageSession, form: Form, old: AnyObject) -> Fields:
    match old:
        case Door():
            return _lock_fields(session, form, old) | {
                "secret": form.switch(_("Secret: players see a wall"), old.secret),
                "see_through": form.switch(
                    _("One sees through it, as through bars"), old.see_through
                ),
            }
        case Container():
            with form.dialog:
                contents_list(session, old.id)
            return _lock_fields(session, form, old)
        case Trap():
            return _trap_fields(session, form, old)
        case Pin():
            return {
                "number": form.stepper(
                    in_context("pin", "Number"), old.number, most=MAX_PIN_NUMBER
                ),
                "text": _words(session, form, _("Text to read aloud"), old.text, long=True),
            }
        case Lamp():
            radius = form.amount(_("Radius in hexes"), Decimal(str(old.radius)))
            return {"radius": lambda: float(radius()), "lit": form.switch(_("It is lit"), old.lit)}
        case Exit():
            scene, arrival = destination_fields(session, form, old)
            return {"scene": scene, "arrival": arrival}


def _words(
    session: PageSession, form: Form, label: Localizable, old: Name | None, *, long: bool = False
) -> Callable[[], Name | None]:
    typed = form.text(label, session.say(old or ""), long=long)
    return lambda: as_typed(typed(), old) if typed() else None


def _lock_fields(session: PageSession, form: Form, old: Lockable) -> Fields:
    states = {
        "open": in_context("lock", "Open"),
        "shut": in_context("lock", "Shut"),
        "locked": in_context("lock", "Locked"),
    }
    now = "open" if old.open else "locked" if old.locked else "shut"
    state = form.one_of(in_context("lock", "State"), states, now)

    def whether_key_exists() -> Localizable:
        lock = evolve(old, key=key())
        if lock.key is None:
            return _("Without a key, it has to be picked or broken open.")
        if any(lock.opens_with(thing.name) for thing in session.view.things()):
            return _("A thing of that name unlocks it.")
        return _("No thing has that name yet. Put one in a chest, or give it to somebody.")

    with form.group() as keyhole:
        key = _words(session, form, _("Name of its key"), old.key)
        form.note(whether_key_exists)
    form.watch(lambda: keyhole.set_visibility(state() == "locked" or old.key is not None))
    materials = {key: session.say(word).capitalize() for key, word in MATERIALS.items()}
    return {
        "open": lambda: state() == "open",
        "locked": lambda: state() == "locked",
        "key": key,
        "material": form.one_of(_("Material"), materials, old.material),
        "strength": form.integer(_("Damage that breaks it"), old.strength),
    }


def _trap_fields(session: PageSession, form: Form, old: Trap) -> Fields:
    view, shown = session.view, session.say(Dice.parse(old.damage)) if old.damage else ""
    damage = form.text(_("Damage, such as 1d6+1"), shown)
    armour = form.switch(_("Armour counts"), old.armour)
    kinds = {k.key: k.label or k.name for k in kinds_of_check(view) if not k.only_opposed}
    save = form.optional(_("The check that avoids it"), kinds, old.save, none=_("No saving roll"))
    with form.group() as lessening:
        halves = form.switch(_("A success only halves the damage"), old.halves)
    form.watch(lambda: lessening.set_visibility(bool(save())))
    lingers = form.switch(_("It leaves a condition"), old.condition is not None)
    with form.group() as lingering:
        condition = condition_fields(
            session, form, view.ordinary_person(Name("", "")).modifiable, old.condition
        )
    form.watch(lambda: lingering.set_visibility(lingers()))
    rows = offered(mechanisms_of(view.tables).traits, *old.traits)
    hitting = {key: trait for key, trait in rows.items() if trait.when == "hitting"}
    return {
        **({"traits": form.some_of(_("Traits"), hitting, old.traits)} if hitting else {}),
        "damage": lambda: old.damage if damage() == shown else damage(),
        "save": lambda: save() or "",
        "halves": halves,
        "armour": armour,
        "condition": lambda: condition() if lingers() else None,
        "hidden": form.switch(in_context("trap", "Hidden"), old.hidden),
        "armed": form.switch(in_context("trap", "Armed"), old.armed),
    }
