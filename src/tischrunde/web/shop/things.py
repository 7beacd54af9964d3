"""A thing in free text on the page: its row, its dialog, and the forms that write it."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from tischrunde.engine import Command, FigureId, Thing, ThingId
from tischrunde.i18n import Language, Localizable, _
from tischrunde.tabletop.inventory.piles import find_thing, thing_text, worth_text
from tischrunde.tabletop.inventory.things import (
    DropThing,
    EditThing,
    TakeAwayThing,
    UseUpThing,
    WriteDownThing,
)
from tischrunde.tabletop.inventory.transfers import Give
from tischrunde.web.form import Form
from tischrunde.web.kit import Node, StaticHtml, box, button, markdown_node, markdown_words, text
from tischrunde.web.kit.widgets import Look
from tischrunde.web.notes.box import note_box
from tischrunde.web.session import PageSession
from tischrunde.web.shop.rows import detail, row_body, send_with_toast, shop_of
from tischrunde.web.shop.trade_dialogs import count_field, open_sale, recipients


def thing_content(say: Language, thing: Thing, badge: Localizable | None = None) -> Node:
    first_line = markdown_words(say(thing.description or "").partition("\n")[0])
    return row_body(
        say,
        thing_text(thing),
        detail(say, first_line, "muted thing-teaser"),
        badge=badge or worth_text(thing),
    )


def describe(session: PageSession, thing: Thing) -> None:
    """Draw all that the seat may know of a thing."""
    say = session.say
    if thing.description:
        StaticHtml(markdown_node(say(thing.description))).classes("thing-description")
    if worth := worth_text(thing):
        text(say(worth), "muted")
    note_box(session, thing.id)


def command_button(
    session: PageSession,
    form: Form,
    label: Localizable,
    make: Callable[[], Command[Any]],
    look: Look = "plain",
) -> None:
    """Draw one of a form's several buttons that each send a command and close it."""

    def send() -> None:
        if form.dialog.is_open:
            send_with_toast(session, make(), form.dialog.close)

    button(session.say(label), partial(session.attempt, send), look)


def open_thing(
    session: PageSession, figure: FigureId, key: ThingId, merchant: FigureId | None = None
) -> None:
    """Show a figure's thing, with all that can be done with it."""
    say, owner = session.say, session.view.figures.get(figure)
    thing = find_thing(owner.all_things, key) if owner else None
    if owner is None or thing is None:
        return
    form = Form(session, thing_text(thing))
    offer = partial(command_button, session, form)
    with form.dialog:
        describe(session, thing)
    count = count_field(form, thing.count)

    def gift(target: FigureId) -> Give:
        return Give(figure, target, count=count(), thing=key)

    with form.dialog:
        if others := recipients(session.view, owner):
            text(say(_("Hand over to")), "eyebrow")
            with box("cluster", label=say(_("Hand over to"))).props("role=group"):
                for other, name in others.items():
                    offer(name, partial(gift, other), "chip")
        with box("cluster thing-tools"):
            offer(_("Use up"), lambda: UseUpThing(figure, key, count()))
            offer(_("Leave behind"), lambda: DropThing(figure, key, count()))
            if thing.worth is not None:
                sell = partial(form.dialog.close_and, open_sale, session, figure, key, merchant)
                button(say(_("Sell")), sell)
            if session.seat.is_game_master:
                offer(_("Take away"), lambda: TakeAwayThing(figure, key, count()))
                button(say(_("Edit")), partial(form.dialog.close_and, edit_thing, session, thing))


def edit_thing(session: PageSession, thing: Thing) -> None:
    """Only what is typed over is sent, so that an untouched text keeps both its languages."""
    say, form = session.say, Form(session, _("Edit the thing"))
    old_name, old_description = say(thing), say(thing.description or "")
    name = form.text(_("Name"), old_name)
    description = form.text(_("Description, for whoever has it"), old_description, long=True)
    worth = form.amount(_("Worth of one piece"), thing.worth, empty=Decimal(0))
    form.submit(
        _("Keep the changes"),
        lambda: EditThing(
            thing.id,
            None if name() == old_name else name(),
            None if description() == old_description else description(),
            None if worth() == (thing.worth or 0) else worth(),
        ),
    )


def write_down_thing(session: PageSession, figure: FigureId) -> None:
    form = Form(session, _("Write down a thing"))
    name = form.text(_("Name"), focus=True)
    description = form.text(_("Description"), long=True)
    count = count_field(form)
    if remark := shop_of(session).things_remark:
        form.note(remark)
    form.submit(_("Write it down"), lambda: WriteDownThing(figure, name(), description(), count()))
