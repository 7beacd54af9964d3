"""The one dialog for a check: of anybody, open or blind, alone or against an opponent."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

from tischrunde.engine import PARTY, Figure, FigureId, World
from tischrunde.i18n import Joined, Localizable, Percent, _
from tischrunde.tabletop.checks.calling import CallForCheck
from tischrunde.tabletop.checks.kinds import CheckChoice, CheckKind, CheckRules
from tischrunde.tabletop.checks.opposed import Matter, OpposedCheck
from tischrunde.web.checks.fields import STYLE, CheckFields
from tischrunde.web.form import Form
from tischrunde.web.improvising.figure_choices import active_party, present_figures
from tischrunde.web.kit import stylesheet
from tischrunde.web.screens import CheckCommands, screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def check_kinds(session: PageSession) -> Sequence[CheckKind]:
    """The kinds of check under the campaign's rules, as `checks_in` takes them."""
    commands = screens_of(session).checks
    return tuple(commands.call.rules.kinds(session.view)) if commands else ()


def open_check(
    session: PageSession,
    on: CheckChoice | None = None,
    *,
    figures: Collection[FigureId] | None = None,
    opponent: FigureId | None = None,
    blind: bool = False,
) -> None:
    """Open the dialog, by default for the party in the spotlight. With `blind`, that leads."""
    if commands := screens_of(session).checks:
        who = active_party(session.view) if figures is None else list(figures)
        CheckDialog(session, commands, on, who, opponent, blind)


def check_tools(session: PageSession, figure: Figure) -> Iterator[Tool]:
    """The side panel's button: a check of a character, or against anybody else."""
    if not screens_of(session).checks:
        return
    if figure.side == PARTY:
        label = _("Check for {name}", name=figure)
        yield Tool(label, "casino", partial(open_check, figures=[figure.id]))
    else:
        label = _("Check against {name}", name=figure)
        yield Tool(label, "casino", partial(open_check, opponent=figure.id))


def odds_of(
    rules: CheckRules[Any], view: World, figures: Collection[FigureId], on: CheckChoice
) -> Localizable:
    """Each figure's chance, and for a single one how it comes about."""
    parts: list[Localizable | None] = []
    for figure in map(view.figure, figures):
        plan = rules.plan(view, figure.id, on)
        prompt = plan.prompt(view)
        chance = Joined(("(", Percent(prompt.chance or 0), ")"), "")
        parts.append(Joined((figure, plan.dice, chance), "\u00a0"))
        if len(figures) == 1:
            parts.append(prompt.detail)
    return Joined(parts, " · ")


class CheckDialog:
    def __init__(
        self,
        session: PageSession,
        commands: CheckCommands,
        on: CheckChoice | None,
        who: Sequence[FigureId],
        opponent: FigureId | None,
        blind: bool,
    ) -> None:
        self._session, self._commands = session, commands
        view, say, kinds = session.view, session.say, check_kinds(session)
        preset = (*who, opponent or "")
        named = {key: view.figures[key].name for key in preset if key in view.figures}
        names = present_figures(view) | named
        compared = bool(on and any(kind.key == on.kind and kind.only_opposed for kind in kinds))
        first = next((key for key in (*who, *names) if key != opponent), None)
        others = sorted(names, key=lambda key: (key == first, key in who))

        stylesheet(STYLE)
        form = Form(session, _("Ask for a check"), wide=True)
        with form.group() as self._several:
            self._who = form.some_of(_("Who rolls?"), names, who)
        with form.group() as self._single:
            self._figure = form.one_of(_("Who rolls?"), names, first)
        self._on = CheckFields(form, say, _("Against what?"), kinds, on)
        self._opposed = form.switch(_("Opposed by another figure"), compared or bool(opponent))
        with form.group() as self._opposition:
            self._target = form.one_of(_("Opponent"), names, opponent or next(iter(others), None))
            self._target_on = CheckFields(
                form, say, _("The opponent rolls"), kinds, none=_("The same kind")
            )
            matters: dict[Matter, Localizable] = {matter: matter for matter in Matter}
            self._about = form.optional(_("What is it about?"), matters)
        self._question = form.text(_("Your question, if any"))
        with form.group() as self._announcing:
            self._announced = form.switch(_("If blind, tell the players that dice fell"))
        with form.group() as odds:
            form.note(self._odds)
        odds.classes("check-odds").props("tabindex=0").move(form.dialog.footer)
        form.watch(self._show)
        labels = {True: _("Roll blind"), False: _("Ask for the check")}
        form.submit(labels[not blind], partial(self._command, blind=not blind), look="plain")
        form.submit(labels[blind], partial(self._command, blind=blind))

    def _show(self) -> None:
        for field in (self._single, self._opposition):
            field.set_visibility(self._opposed())
        for field in (self._several, self._announcing):
            field.set_visibility(not self._opposed())

    def _command(self, *, blind: bool) -> CallForCheck[Any] | OpposedCheck[Any]:
        on, question = self._on.read(), self._question()
        assert on
        if not self._opposed():
            announced = blind and self._announced()
            return self._commands.call(self._who(), on, question, blind, announced)
        return self._commands.opposed(
            self._figure(),
            self._target(),
            on,
            self._target_on.read(),
            self._about(),
            question,
            blind,
        )

    def _odds(self) -> Localizable:
        view, command = self._session.view, self._command(blind=True)
        command.check(view)
        if isinstance(command, CallForCheck):
            return odds_of(command.rules, view, command.figures, command.on)
        chances = command.chances(view)
        return _(
            "{name} prevails: {win} · tie: {tie} · {other}: {loss}",
            name=view.figure(command.figure),
            other=view.figure(command.target),
            win=Percent(chances.win),
            tie=Percent(chances.tie),
            loss=Percent(chances.loss),
        )


ASK_FOR_A_CHECK = Tool(_("Ask for a check"), "casino", open_check)
