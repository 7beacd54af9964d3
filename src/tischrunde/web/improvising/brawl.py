"""A brawl without a map: who strikes whom."""

from itertools import islice
from typing import Any

from tischrunde.engine import FigureId, World
from tischrunde.i18n import Joined, Localizable, Name, Percent, _
from tischrunde.tabletop.combat.brawl import Brawl
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import present
from tischrunde.web.session import PageSession

COMMITS_RECALLED = 20


def able_to_brawl(view: World) -> dict[FigureId, Name]:
    return {key: name for key, name in present(view).items() if view.figures[key].up}


def first_pair(view: World, able: list[FigureId]) -> tuple[FigureId | None, FigureId | None]:
    """The target is one whom the players see, and of another side if there is such a one."""
    seen = [view.figures[key] for key in able if not view.concealed(view.figures[key])]
    if len(seen) > 1:
        return seen[0].id, next((f.id for f in seen if f.side != seen[0].side), seen[1].id)
    target = seen[0].id if seen else None
    return next((key for key in able if key != target), None), target


class Brawling:
    """Proposes that whoever was struck last strikes back."""

    def __init__(self, kind: type[Brawl[Any]], session: PageSession) -> None:
        self._kind, self._session, view = kind, session, session.view
        able = able_to_brawl(view)
        attacker, target = self._proposal(list(able))
        form = Form(session, _("Brawl without a map"))
        self._attacker = form.one_of(_("Who strikes?"), able, attacker)
        self._target = form.one_of(_("At whom?"), able, target)
        form.note(self._odds)
        form.submit(_("Strike the blow"), self._command)

    def _proposal(self, able: list[FigureId]) -> tuple[FigureId | None, FigureId | None]:
        commits = islice(self._session.campaign.history.backwards(), COMMITS_RECALLED)
        view = self._session.view
        seen = [key for key in able if not view.concealed(view.figures[key])]
        for command in (step.command for commit in commits for step in commit.steps):
            if isinstance(command, Brawl) and command.figure in seen and command.target in able:
                return command.target, command.figure
        return first_pair(view, able)

    def _command(self) -> Brawl[Any]:
        return self._kind(self._attacker(), self._target())

    def _odds(self) -> Localizable:
        prompt = self._command().preview(self._session.view)
        chance = None if prompt.chance is None else Percent(prompt.chance)
        return Joined((prompt.title, chance, prompt.detail), " · ")
