"""First aid on the sheet: whom this figure can tend, and with what odds."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from tischrunde.engine import Command, FigureId
from tischrunde.rulesets.kerr.resting import first_aid_offers
from tischrunde.rulesets.kerr.world import World
from tischrunde.web.kit import Node, Panel, Still, box, button, stylesheet, text
from tischrunde.web.marks import mark, reasons
from tischrunde.web.shop.rows import STYLE, detail, face
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Percent, _


@dataclass(frozen=True)
class Patient:
    face: Node
    label: str
    command: Command[Any]


def panel(sitting: Sitting, figure_id: FigureId) -> None:
    say = sitting.say

    def draw(patients: tuple[Patient, ...]) -> None:
        with box("cluster"):
            text(say(_("First aid")), "eyebrow", "h2")
            mark(reasons(sitting.view.tables, {"rulings.first_aid": _("First aid")}), say)
        with box("wares"):
            for patient in patients:
                with box("ware"):
                    Still(patient.face).classes("grow")
                    if patient.label:
                        button(patient.label, partial(sitting.send, patient.command))

    def refresh() -> None:
        view, patients = sitting.view, []
        assert isinstance(view, World)
        for offer in first_aid_offers(view, figure_id) if figure_id in view.figures else ():
            open_to_me = offer.refusal is None or sitting.may_waive(offer.refusal)
            label = Joined((_("Tend"), Percent(offer.chance or 0)), " · ")
            odds = detail(say, offer.refusal or offer.detail)
            shown = face(say, offer.label, odds, badge=offer.value)
            patients.append(Patient(shown, say(label) if open_to_me else "", offer.command))
        section.show(tuple(patients) or None)

    stylesheet(STYLE)
    section: Panel[tuple[Patient, ...]] = Panel(draw, "shelf first-aid", "section")
    sitting.on_change(refresh)
    refresh()
