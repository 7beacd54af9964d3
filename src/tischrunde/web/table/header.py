"""The header's parts: whose move it is, the game master's tools, and the seat's settings."""

from functools import partial

from nicegui import ui

from tischrunde.i18n import Joined, Localizable, Money, _
from tischrunde.tabletop.clock import Moment
from tischrunde.tabletop.inventory.light import light_text
from tischrunde.web.kit import (
    Dialog,
    Node,
    StaticHtml,
    Switch,
    box,
    button,
    icon_button,
    node,
    text,
)
from tischrunde.web.lobby.invitation import invitation_dialog
from tischrunde.web.lobby.start import LANGUAGES
from tischrunde.web.phone.calls import CallSwitches
from tischrunde.web.phone.home_screen import home_screen_hint
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.undo_buttons import header_button, undo_buttons
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.table.toolbox import open_toolbox

LONG_TITLE = 21


def phone_headline(selection: MapSelection) -> None:
    """Draw the phone's headline, which stands in for the campaign's name, phases and party."""
    headline = StaticHtml(node(""))
    selection.watch(lambda: headline.show(_headline(selection)))


def _headline(selection: MapSelection) -> Node:
    session, say, figure = selection.session, selection.session.say, selection.figure
    view, request = session.view, selection.request
    asked = [view.figures[f] for f in request.by if f in view.figures] if request else []
    moving = figure if figure and figure.id in selection.to_act and not selection.asked else None
    due = asked[0] if len(asked) == 1 else None if request else moving
    title: Localizable
    if due and due.id in selection.waiting_for:
        title, is_own_turn = _("Your turn, {name}", name=due), True
    elif request:
        title, is_own_turn = _("Your turn"), True
    else:
        if selection.table_hidden:
            figure = view.figures.get(session.selection.figure or "")
        waiting = selection.waiting_text()
        title, is_own_turn = waiting or figure or session.campaign.name, not waiting
    card = session.ruleset.card(view, figure.id) if figure else None
    fate = card.doing if card and card.state else None
    health = Joined((card.health if card else None, fate), " · ")
    shots = card.shots if card and not fate else None
    status = session.ruleset.status(view)
    step = status.steps[status.current : status.current + 1] if status else ()
    where: Localizable = (
        Joined((shots or status.title, *step), " · ") if status else Moment(view.clock)
    )
    if figure and not (status or figure.creature):
        light = light_text(view.tables, figure)
        where = Joined((light or Money(figure.money), where), " · ")
    return node(
        "whose whose-long phone-only" if len(say(title)) > LONG_TITLE else "whose phone-only",
        node("whose-title whose-calls" if is_own_turn else "whose-title", say(title)),
        node("whose-health tone-bad" if fate else "whose-health", say(health)) if card else None,
        node("whose-where", say(where)),
        tag="div",
    )


def header_buttons(session: PageSession) -> None:
    say = session.say
    with box("tools"):
        undo_buttons(session)
        if session.seat.is_game_master:
            header_button("auto_fix_high", say(_("Run the game")), partial(open_toolbox, session))
            invite = partial(invitation_dialog, session)
            button(say(_("Invite")), invite, "chip", classes="desktop-only")
        icon_button("tune", say(_("Settings")), partial(_open_settings, session), "chip")


def _open_settings(session: PageSession) -> None:
    say, prefer = session.say, partial(session.campaign.seating.set_preferences, session.seat.id)

    with Dialog(say(_("Settings")), say) as dialog:
        with box("spread"):
            text(say(_("Language")))
            with box("cluster"):
                for code, name in LANGUAGES.items():
                    button(name, partial(prefer, language=code), pressed=code == say.code)
        Switch(say(_("Real dice")), session.seat.real_dice, lambda on: prefer(real_dice=on))
        text(say(_("You throw your own dice and tap what they show.")), "muted")
        by_hand = say(_("Throw the initiative by hand"))
        Switch(by_hand, session.seat.real_initiative, lambda on: prefer(real_initiative=on))
        CallSwitches(say)
        home_screen_hint(say)
        if session.seat.is_game_master:
            invite = partial(dialog.close_and, invitation_dialog, session)
            button(say(_("Invite")), invite, classes="phone-only")
            home = f"/host/{session.library.host_token}"
            button(say(_("All campaigns")), partial(ui.navigate.to, home))
