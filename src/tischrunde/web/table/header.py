"""The header's parts: whose move it is, the game master's tools, and the seat's settings."""

from functools import partial

from nicegui import ui

from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.clock import Moment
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
from tischrunde.web.session import PageSession
from tischrunde.web.table.history.undo_buttons import header_button, undo_buttons
from tischrunde.web.table.map_selection import MapSelection
from tischrunde.web.table.toolbox import open_toolbox

LONG_TITLE = 21


def whose_move(hand: MapSelection) -> None:
    """On a phone this takes the place of the campaign's name, the phase strip and the party."""
    still = StaticHtml(node(""))
    hand.watch(lambda: still.show(_headline(hand)))


def _headline(hand: MapSelection) -> Node:
    session, say, figure = hand.session, hand.session.say, hand.figure
    view, request = session.view, hand.request
    asked = [view.figures[f] for f in request.by if f in view.figures] if request else []
    moving = figure if figure and figure.id in hand.to_act and not hand.asked else None
    due = asked[0] if len(asked) == 1 else None if request else moving
    title: Localizable
    if due and due.id in hand.waiting_for:
        title, calls = _("Your turn, {name}", name=due), True
    elif request:
        title, calls = _("Your turn"), True
    else:
        if hand.covered:
            figure = view.figures.get(session.selection.figure or "")
        waiting = hand.waiting_text()
        title, calls = waiting or figure or session.campaign.name, not waiting
    card = session.ruleset.card(view, figure.id) if figure else None
    fate = card.doing if card and card.state else None
    health = Joined((card.health if card else None, fate), " · ")
    shots = card.shots if card and not fate else None
    status = session.ruleset.status(view)
    step = status.steps[status.current : status.current + 1] if status else ()
    where = Joined((shots or status.title, *step), " · ") if status else Moment(view.clock)
    return node(
        "whose whose-long phone-only" if len(say(title)) > LONG_TITLE else "whose phone-only",
        node("whose-title whose-calls" if calls else "whose-title", say(title)),
        node("whose-health tone-bad" if fate else "whose-health", say(health)) if card else None,
        node("whose-where", say(where)),
        tag="div",
    )


def tools(session: PageSession) -> None:
    say = session.say
    with box("tools"):
        undo_buttons(session)
        if session.seat.is_game_master:
            header_button("auto_fix_high", say(_("Run the game")), partial(open_toolbox, session))
            invite = partial(invitation_dialog, session)
            button(say(_("Invite")), invite, "chip", classes="desktop-only")
        icon_button("tune", say(_("Settings")), partial(_settings, session), "chip")


def _settings(session: PageSession) -> None:
    say, prefer = session.say, partial(session.campaign.seating.set_preferences, session.seat.id)

    with Dialog(say(_("Settings")), say) as dialog:
        with box("spread"):
            text(say(_("Language")))
            with box("cluster"):
                for code, name in LANGUAGES.items():
                    button(name, partial(prefer, language=code), pressed=code == say.code)
        Switch(say(_("Real dice")), session.seat.real_dice, lambda on: prefer(real_dice=on))
        text(say(_("You throw your own dice and tap what they show.")), "muted")
        initiative = session.seat.real_initiative
        Switch(
            say(_("Throw the initiative by hand")),
            initiative,
            lambda on: prefer(real_initiative=on),
        )
        if session.seat.is_game_master:
            invite = partial(dialog.close_and, invitation_dialog, session)
            button(say(_("Invite")), invite, classes="phone-only")
            home = f"/host/{session.library.host_token}"
            button(say(_("All campaigns")), partial(ui.navigate.to, home))
