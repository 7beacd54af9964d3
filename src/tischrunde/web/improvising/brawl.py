"""The dialog for a brawl without a map, which asks who strikes whom."""

from functools import partial
from itertools import islice
from typing import Any

from tischrunde.engine import FigureId, World
from tischrunde.i18n import Joined, Localizable, Name, Percent, _
from tischrunde.tabletop.combat.brawl import Brawl
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import present_figures
from tischrunde.web.session import PageSession

RECENT_COMMITS = 20
Pair = tuple[FigureId | None, FigureId | None]
"""An attacker and a target."""


def able_to_brawl(view: World) -> dict[FigureId, Name]:
    return {key: name for key, name in present_figures(view).items() if view.figures[key].up}


def has_brawlers(view: World) -> bool:
    """Whether enemies are there. Bystanders brawl only when the game master picks them."""
    able = [view.figures[key] for key in able_to_brawl(view)]
    sides = {figure.side for figure in able}
    return any(view.opposed(side, other) for side in sides for other in sides)


def first_pair(view: World, able: list[FigureId]) -> Pair:
    """Propose the first blow. The target is visible to the players, and if possible an enemy."""
    seen = [view.figures[key] for key in able if not view.concealed(view.figures[key])]
    seen.sort(key=view.stays_out)
    if len(seen) > 1:
        others = sorted(seen[1:], key=partial(view.are_friends, seen[0]))
        return seen[0].id, next((f for f in others if view.are_enemies(seen[0], f)), others[0]).id
    target = seen[0].id if seen else None
    return next((key for key in able if key != target), None), target


def open_brawl(kind: type[Brawl[Any]], session: PageSession) -> None:
    def command() -> Brawl[Any]:
        return kind(attacker(), target())

    def odds() -> Localizable:
        prompt = command().preview(session.view)
        chance = None if prompt.chance is None else Percent(prompt.chance)
        return Joined((prompt.title, chance, prompt.detail), " · ")

    able = able_to_brawl(session.view)
    proposed = _next_pair(session, list(able))
    form = Form(session, _("Brawl without a map"))
    attacker = form.one_of(_("Who strikes?"), able, proposed[0])
    target = form.one_of(_("At whom?"), able, proposed[1])
    form.note(odds)
    form.submit(_("Strike the blow"), command)


def _next_pair(session: PageSession, able: list[FigureId]) -> Pair:
    """Propose that whoever was struck last strikes back."""
    view, commits = session.view, islice(session.campaign.history.backwards(), RECENT_COMMITS)
    seen = [key for key in able if not view.concealed(view.figures[key])]
    for command in (step.command for commit in commits for step in commit.steps):
        if isinstance(command, Brawl) and command.figure in seen and command.target in able:
            return command.target, command.figure
    return first_pair(view, able)
