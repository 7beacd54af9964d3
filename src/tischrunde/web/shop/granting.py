"""The game master's dialog that makes a new thing, a ware or money, for a figure or a treasure."""

from collections.abc import Callable
from typing import Any

from tischrunde.engine import PARTY, Figure, FigureId, SceneId
from tischrunde.i18n import Localizable, _
from tischrunde.tabletop.inventory.amounts import NO_MONEY
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.inventory.treasure import AddTreasure
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered
from tischrunde.web.shop.trade_dialogs import count_field


def pile_fields(
    session: PageSession, form: Form, money_label: Localizable
) -> Callable[[], dict[str, Any]]:
    """Add the fields of a `NewPileCommand`. A thing's details unfold once it has a name."""
    name = form.text(_("A new thing, in your own words"), focus=True)
    with form.group() as details:
        description = form.text(_("Description, for whoever has it"), long=True)
        note = form.text(_("Note, only for you"), long=True)
        worth = form.amount(_("Worth of one piece"), empty=NO_MONEY)
    form.watch(lambda: details.set_visibility(bool(name())))
    wares = sorted(offered(session.view.tables.wares).values(), key=session.say)
    item = form.optional(_("A ware from the rules"), {w.key: w for w in wares}, none=_("No ware"))
    count, money = count_field(form), form.amount(money_label, empty=NO_MONEY)

    def read() -> dict[str, Any]:
        values = {"item": item(), "count": count(), "money": money()}
        if not name():
            return values
        own = {"description": description(), "note": note(), "worth": worth() or None}
        return values | own | {"thing": name()}

    return read


def _is_met(session: PageSession, figure: Figure) -> bool:
    """Whether it is selected or in the party's sight. A dungeon has too many others to list."""
    return figure.id == session.selection.figure or not session.view.fogged(figure)


def open_grant(session: PageSession, figure: FigureId | None = None) -> None:
    """Open the dialog for those in the scene and the party, and for the scene's treasure."""
    view, form = session.view, Form(session, _("Give something"))
    near = (
        f
        for f in view.figures.values()
        if f.side == PARTY or f.id == figure or (f.scene == view.shown and _is_met(session, f))
    )
    figures = sorted(near, key=lambda f: (f.side != PARTY, view.is_elsewhere(f), f.creature))
    targets: dict[str, Localizable] = {f.id: f.name for f in figures}
    if view.shown:
        targets[view.shown] = _("Treasure, unseen")
    selected = (f.id for f in figures if f.id == session.selection.figure and f.side == PARTY)
    target = form.one_of(_("To whom"), targets, figure or next(selected, None))
    values = pile_fields(session, form, _("Money (a minus takes it away)"))
    form.submit(
        _("Grant"),
        lambda: (AddTreasure if target() == view.shown else Grant)(target(), **values()),
    )


def open_new_treasure(session: PageSession, scene: SceneId) -> None:
    form = Form(session, _("Add to the treasure"))
    values = pile_fields(session, form, _("Money"))
    form.submit(_("Add"), lambda: AddTreasure(scene, **values()))
