"""The game master's button that puts a figure in the saddle, or takes it out."""

from collections.abc import Iterator
from functools import partial

from tischrunde.engine import Figure, FigureId, World
from tischrunde.i18n import _
from tischrunde.tabletop.map.riding import SetMount, possible_mounts
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def riding_tools(view: World, figure: Figure) -> Iterator[Tool]:
    """It shows only for a rider, or where a mount or a companion stands ready."""
    if figure.id in view.mounts:
        dismount = SetMount(figure.id)
        yield Tool(_("Let them dismount"), "directions_walk", lambda page: page.send(dismount))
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
