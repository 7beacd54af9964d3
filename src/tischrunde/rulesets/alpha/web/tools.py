"""The game master's tools under the Alpha rules."""

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.rulesets.alpha.rules.character.experience import AwardExperience
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import active_party
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.bestiary import ADD_CREATURES
from tischrunde.web.sides import SIDES
from tischrunde.web.tools import Tool


def award_experience(session: PageSession, figure_id: FigureId | None = None) -> None:
    characters = {f.id: f.name for f in session.view.figures.values() if not f.creature}
    form = Form(session, _("Award experience"))
    who = form.some_of(
        _("To whom?"), characters, [figure_id] if figure_id else active_party(session.view)
    )
    points = form.integer(_("Experience points for each"))
    form.submit(_("Award"), lambda: AwardExperience(who(), points()))


TOOLS = (
    Tool(_("Award experience"), "trending_up", award_experience),
    SIDES,
    ADD_CREATURES,
)
