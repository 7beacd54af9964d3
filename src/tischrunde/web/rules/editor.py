"""The editor of house rules: an overview, each section of the tables, and past changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tischrunde.i18n import Localizable, _
from tischrunde.rulebook.tables.outline import sections
from tischrunde.web.kit import Panel, box, stylesheet
from tischrunde.web.lab.fields import chips
from tischrunde.web.rules.mechanisms.part import MECHANISMS, mechanism_sections, mechanisms_part
from tischrunde.web.rules.overview import history_part, overview_part
from tischrunde.web.rules.sections import switches_part, table_part
from tischrunde.web.session import PageSession

Part = Callable[[PageSession], None]


def editor_part(session: PageSession) -> None:
    stylesheet(Path(__file__).with_suffix(".css"))
    parts: dict[Part, Localizable] = {overview_part: _("Overview"), history_part: _("Past changes")}
    if together := mechanism_sections(session.ruleset.load_tables()):
        parts[mechanisms_part] = MECHANISMS
    for section in sections(type(session.view.tables)).values():
        if section in together:
            continue
        draw = table_part if section.is_table else switches_part
        parts[partial(draw, section=section)] = section.label
    with box("rule-editor"):
        label = _("House rules")
        chosen = chips(session.say, label, parts, overview_part, lambda: panel.show(chosen()))
        panel: Panel[Part] = Panel(lambda part: part(session), "stack")
    panel.show(chosen())
