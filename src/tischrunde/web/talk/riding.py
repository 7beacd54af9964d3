"""Buttons for riding: on the card of a player's mount, and in the game master's side panel."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import Aim, Figure, FigureId, World
from tischrunde.i18n import _
from tischrunde.tabletop.map.riding import SetMount, possible_mounts
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def saddle_tools(session: PageSession, mount: Figure) -> Iterator[Tool]:
    """Without a map there is no token to tap, so a player gets on and off at the mount's card."""
    view, rider = session.view, session.view.rider_of(mount.id)
    if mount.at or not (rider or mount.carries(view.tables)):
        return
    for own in (key for key in session.seat.figures if key in view.figures):
        for offer in session.ruleset.offers(view, own, Aim()):
            command = offer.command
            gets_on = command.kind == "mount" and vars(command)["target"] == mount.id
            if gets_on or (command.kind == "dismount" and rider and rider.id == own):
                yield Tool.sending(offer.label, "pets", command)
                return


def riding_tools(view: World, figure: Figure) -> Iterator[Tool]:
    """It shows only for a rider, or where a mount or a companion stands ready."""
    if figure.id in view.mounts:
        dismount = SetMount(figure.id)
        yield Tool.sending(_("Let them dismount"), "directions_walk", dismount)
    elif figure.up and not figure.carries(view.tables) and _likeliest(view, figure):
        yield Tool(_("Let them mount"), "pets", partial(_choose_mount, rider=figure.id))


def _likeliest(view: World, rider: Figure) -> FigureId | None:
    ranks = {
        mount.id: (mount.carries(view.tables), mount.master == rider.id)
        for mount in possible_mounts(view, rider)
    }
    return max((key for key in ranks if any(ranks[key])), key=ranks.__getitem__, default=None)


def _choose_mount(session: PageSession, rider: FigureId) -> None:
    view = session.view
    figure, form = view.figure(rider), Form(session, _("Let them mount"))
    mounts = {mount.id: mount for mount in possible_mounts(view, figure)}
    mount = form.one_of(_("{name} rides", name=figure), mounts, _likeliest(view, figure))
    form.submit(_("Mount"), lambda: SetMount(rider, mount()))
