"""The editor of house rules: an overview, each section of the tables, and past changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tischrunde.rulebook.outline import sections
from tischrunde.web.kit import Panel, box, stylesheet
from tischrunde.web.lab.fields import chips
from tischrunde.web.rules.overview import history_part, overview_part
from tischrunde.web.rules.sections import switches_part, table_part
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Wordable, _

Part = Callable[[Sitting], None]


def editor_part(sitting: Sitting) -> None:
    stylesheet(Path(__file__).with_suffix(".css"))
    parts: dict[Part, Wordable] = {overview_part: _("Overview"), history_part: _("Past changes")}
    for section in sections(type(sitting.view.tables)).values():
        draw = table_part if section.is_table else switches_part
        parts[partial(draw, section=section)] = section.label
    with box("rule-editor"):
        label = _("House rules")
        chosen = chips(sitting.say, label, parts, overview_part, lambda: panel.show(chosen()))
        panel: Panel[Part] = Panel(lambda part: part(sitting), "stack")
    panel.show(chosen())
