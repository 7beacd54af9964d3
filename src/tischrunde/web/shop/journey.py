"""The dialog in which the game master sends the party on a journey."""

from typing import Any

from tischrunde.engine import SceneId
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.clock import DAY, HOUR, Span
from tischrunde.tabletop.journeys import Travel
from tischrunde.web.form import Form
from tischrunde.web.kit import stylesheet
from tischrunde.web.session import PageSession
from tischrunde.web.shop.pass_time import add_preview, add_span
from tischrunde.web.shop.rows import STYLE, shop_of

SPANS = (HOUR, 4 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)
NIGHT = 8
"""The hours of a night's rest."""


def open_journey(session: PageSession, to: SceneId | None = None) -> None:
    stylesheet(STYLE)
    view, form = session.view, Form(session, _("Travel"))
    form.dialog.body.classes("waiting")
    places = {key: scene.name for key, scene in view.scenes.items() if key != view.shown}
    if not places:
        form.note(_("A journey needs somewhere to go. Prepare it with “New scene” first."))
        return
    going, staying = view.party_with(), view.apart
    scene = form.one_of(_("Where to"), places, to)
    span = form.one_of(_("How long"), {**{n: Span(n) for n in SPANS}, 0: _("Other …")}, DAY)
    with form.group() as other:
        typed = add_span(form, 5, DAY)
    form.watch(lambda: other.set_visibility(not span()))
    rests: dict[int, Localizable] = {
        0: _("No rest"),
        NIGHT: _("{span} a night", span=Span(NIGHT * HOUR)),
        24: _("All the way"),
    }
    rest = form.one_of(_("Rest on the way"), rests, NIGHT)
    lit = any(figure.lit for figure in going)
    lights_out = form.switch(_("Put the lights out first"), True) if lit else lambda: False
    same_hours = _("In the hours that have just passed for the others")
    meanwhile = form.switch(same_hours) if staying else lambda: False

    def command() -> Travel[Any]:
        return shop_of(session).travel(
            span() or typed(),
            resting=rest() == 24,
            lights_out=lights_out(),
            scene=scene(),
            nightly_rest=rest(),
            meanwhile=meanwhile(),
        )

    if staying:
        form.note(_("Only {names} will travel, eat and rest.", names=Joined(going)))
    add_preview(session, form, command)
    form.submit(_("Set out"), command)
