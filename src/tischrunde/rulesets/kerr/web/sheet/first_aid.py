"""First aid on the sheet: whom this figure can tend, and with what odds."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tischrunde.engine import Command, FigureId
from tischrunde.i18n import Joined, Percent, _
from tischrunde.rulesets.kerr.rules.character.healing import first_aid_offers
from tischrunde.rulesets.kerr.web.facts import world_of
from tischrunde.web.kit import Node, Panel, StaticHtml, box, button, stylesheet, text
from tischrunde.web.marks import draw_mark, reasons_for
from tischrunde.web.session import PageSession
from tischrunde.web.shop.rows import STYLE, detail, row_body


@dataclass(frozen=True)
class Patient:
    face: Node
    label: str
    command: Command[Any]


def panel(session: PageSession, figure_id: FigureId) -> None:
    say = session.say

    def draw(patients: tuple[Patient, ...]) -> None:
        with box("cluster"):
            text(say(_("First aid")), "eyebrow", "h2")
            draw_mark(reasons_for(session.view.tables, {"rulings.first_aid": _("First aid")}), say)
        with box("wares"):
            for patient in patients:
                with box("ware"):
                    StaticHtml(patient.face).classes("grow")
                    if patient.label:
                        button(patient.label, partial(session.send, patient.command))

    def refresh() -> None:
        view, patients = world_of(session), []
        for offer in first_aid_offers(view, figure_id) if figure_id in view.figures else ():
            open_to_me = offer.refusal is None or session.may_waive(offer.refusal)
            label = Joined((_("Tend"), Percent(offer.chance or 0)), " · ")
            odds = detail(say, offer.refusal or offer.detail)
            shown = row_body(say, offer.label, odds, badge=offer.value)
            patients.append(Patient(shown, say(label) if open_to_me else "", offer.command))
        section.show(tuple(patients) or None)

    stylesheet(STYLE)
    section: Panel[tuple[Patient, ...]] = Panel(draw, "shelf first-aid", "section")
    session.watch(refresh)
