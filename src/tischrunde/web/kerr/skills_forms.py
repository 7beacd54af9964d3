"""The dialogs for asking for a check, for learning and for teaching."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from tischrunde.campaign.petitions import Petitions
from tischrunde.engine import FigureId
from tischrunde.rulesets.kerr.checks import ATTRIBUTES
from tischrunde.rulesets.kerr.figure import Attribute
from tischrunde.rulesets.kerr.invention import (
    AllowProposal,
    DropProposal,
    ProposeSkill,
    skill_called,
)
from tischrunde.rulesets.kerr.learning import AllowLearning
from tischrunde.rulesets.kerr.skills import AskForCheck
from tischrunde.rulesets.kerr.teaching import MOST_DAYS, Outsider, Subject, Teach
from tischrunde.web.form import Form
from tischrunde.web.improvising.present import playing
from tischrunde.web.kerr import facts
from tischrunde.web.kit import stylesheet
from tischrunde.web.questions import Question
from tischrunde.web.sheet.phrases import dotted, labelled
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Percent, Wordable, _

STYLE = Path(__file__).with_name("skills.css")
ATTRIBUTE_NAMES: Mapping[Attribute, Wordable] = {key: key.upper() for key in ATTRIBUTES}


def _figures(sitting: Sitting) -> dict[FigureId, Wordable]:
    return {f.id: f.name for f in sitting.view.figures.values() if not f.creature}


def _skills(sitting: Sitting) -> dict[str, Wordable]:
    offered = (skill for skill in facts.tables_of(sitting).skills.values() if not skill.retired)
    return {skill.key: skill for skill in sorted(offered, key=sitting.say)}


def ask_for_check(sitting: Sitting) -> None:
    def command() -> AskForCheck:
        key = skill() if against() is None else None
        return AskForCheck(who(), against() or "dx", key, question(), modifier(), extra_die())

    def odds() -> Wordable:
        skill_field.set_visibility(against() is None)
        view, asking = facts.world_of(sitting), command()
        asking.check(view)
        plans = {view.figure(figure).name: asking.plan(view, figure) for figure in asking.figures}
        return dotted(
            *(labelled(name, Percent(plan.check.success)) for name, plan in plans.items()),
            *(plan.explained(view) for plan in plans.values() if len(plans) == 1),
        )

    form, characters = Form(sitting, _("Ask for a check")), _figures(sitting)
    who = form.some_of(_("Who rolls?"), characters, playing(sitting.view))
    kinds: dict[Attribute | None, Wordable] = {key: key.upper() for key in ATTRIBUTES}
    against = form.one_of(_("Against what?"), kinds | {None: _("A skill")}, "iq")
    with form.group() as skill_field:
        skill = form.one_of(_("Skill"), _skills(sitting))
    question = form.text(_("Your question, if any"))
    modifier = form.whole(_("Modifier"), least=-20, most=20)
    extra_die = form.switch(_("One more die"))
    form.note(odds)
    form.submit(_("Ask for the check"), command)


def allow_learning(sitting: Sitting, figure_id: FigureId | None = None) -> None:
    def command() -> AllowLearning:
        return AllowLearning(who(), skill())

    form = Form(sitting, _("Trial and error"))
    pupils = _figures(sitting) | _only(sitting, figure_id)
    who = form.one_of(_("Who learns?"), pupils, figure_id)
    skill = form.one_of(_("Skill"), _skills(sitting))
    form.note(lambda: command().refusal(facts.world_of(sitting)) or what_counts())
    form.submit(_("Allow learning"), command)


def _only(sitting: Sitting, figure_id: FigureId | None) -> dict[FigureId, Wordable]:
    return {f.id: f.name for f in sitting.view.figures.values() if f.id == figure_id}


def what_counts() -> Wordable:
    return _("Only attempts in a fight, or that the game master asks for, count towards learning.")


def propose_skill(sitting: Sitting, figure_id: FigureId) -> None:
    form = Form(sitting, _("Propose a skill"))
    name = form.text(_("What would you like to learn?"))
    form.note(_("Name a skill from the list or invent one. The game master decides."))
    form.submit(_("Propose"), lambda: ProposeSkill(figure_id, name()))


def proposals(sitting: Sitting) -> Iterator[Question]:
    """Those of approved figures that a player plays."""
    view = facts.world_of(sitting)
    for figure in view.figures.values():
        if not (figure.proposed_skills and figure.approved):
            continue
        for name in figure.proposed_skills if sitting.campaign.seats.playing(figure.id) else ():
            new = _("This campaign has no such skill yet. You will be asked to describe it.")
            yield Question(
                key=f"{figure.id} {name}",
                title=_("{name} proposes a skill", name=figure),
                wish=_wish(figure, name),
                detail=what_counts() if skill_called(view.tables, name) else new,
                no=(_("Turn down"), partial(decline_proposal, sitting, figure.id, name)),
                yes=(_("Allow learning"), partial(allow_proposal, sitting, figure.id, name)),
            )


def _wish(figure: Wordable, skill: str) -> Wordable:
    return _("{name} would like to learn {skill}", name=figure, skill=skill)


def _tell(sitting: Sitting, figure_id: FigureId, name: str, *, allowed: bool) -> None:
    wish = _wish(sitting.view.figure(figure_id), name)
    sitting.attempt(lambda: Petitions(sitting.campaign).tell(figure_id, wish, allowed=allowed))


def decline_proposal(sitting: Sitting, figure_id: FigureId, name: str) -> None:
    tell = partial(_tell, sitting, figure_id, name, allowed=False)
    sitting.send(DropProposal(figure_id, name), then=tell)


def allow_proposal(sitting: Sitting, figure_id: FigureId, name: str) -> None:
    """Only a skill that does not exist yet needs describing."""
    tables = facts.tables_of(sitting)
    tell = partial(_tell, sitting, figure_id, name, allowed=True)
    if skill_called(tables, name):
        sitting.send(AllowProposal(figure_id, name), then=tell)
        return
    form = Form(sitting, _("A new skill: {skill}", skill=name))
    attribute = form.one_of(_("Against what?"), ATTRIBUTE_NAMES, "dx")
    lowest = min(skill.min_iq for skill in tables.skills.values())
    min_iq = form.whole(_("Minimum IQ"), lowest, most=99)
    form.note(_("It joins this campaign’s skills as a house rule."))
    form.submit(
        _("Allow learning"),
        lambda: AllowProposal(figure_id, name, attribute(), min_iq()),
        then=tell,
    )


def _teachers(sitting: Sitting, pupil: FigureId) -> dict[FigureId | None, Wordable]:
    teachers: dict[FigureId | None, Wordable] = {None: _("Someone not at the table")}
    teachers.update((key, name) for key, name in _figures(sitting).items() if key != pupil)
    return teachers


def teach(sitting: Sitting, figure_id: FigureId | None = None) -> None:
    def command() -> Teach:
        by = teachers[pupil()]() or Outsider(name(), iq(), masters())
        return Teach(pupil(), by, subject(), days(), price())

    def verdict() -> Wordable:
        for learner, field in teacher_fields.items():
            field.set_visibility(learner == pupil())
        outsider.set_visibility(teachers[pupil()]() is None)
        least = subject().teacher_iq(tables)
        needs = _("Teaching this takes mastery and IQ {least}.", least=least)
        return command().refusal(facts.world_of(sitting)) or needs

    tables, form = facts.tables_of(sitting), Form(sitting, _("Lessons"), wide=True)
    stylesheet(STYLE)
    subjects = {Subject("skills", key): label for key, label in _skills(sitting).items()}
    for spell in (spell for spell in tables.spells.values() if not spell.retired):
        subjects[Subject("spells", spell.key)] = Joined((_("Spell"), spell), ": ")
    pupils = _figures(sitting) | _only(sitting, figure_id)
    pupil = form.one_of(_("Who learns?"), pupils, figure_id)
    subject = form.one_of(_("Skill or spell"), subjects)
    teachers, teacher_fields = {}, {}
    for learner in pupils:
        with form.group() as teacher_fields[learner]:
            teachers[learner] = form.one_of(_("Who teaches?"), _teachers(sitting, learner))
    with form.group() as outsider:
        name = form.text(_("The teacher’s name"), sitting.say(_("A teacher")))
        iq = form.whole(_("The teacher’s IQ"), tables.rulings.teacher_iq)
        masters = form.switch(_("Masters the subject"), True)
    with form.group() as terms:
        days = form.whole(_("Days"), 7, most=MOST_DAYS)
        price = form.amount(_("Price in Ss"), 0)
    form.note(_("These days pass for everyone, and rations are used up."))
    with form.group() as outcome:
        form.note(verdict)
    for fields in (outsider, terms):
        fields.classes("lesson-fields")
    outcome.classes("lesson-verdict").move(form.dialog.footer)
    form.submit(_("Teach"), command)
