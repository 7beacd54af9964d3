"""The dialogs for learning and for teaching."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from tischrunde.engine import FigureId
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.rulesets.kerr.rules.checks import ATTRIBUTES
from tischrunde.rulesets.kerr.rules.figure import Attribute
from tischrunde.rulesets.kerr.rules.skills.invention import (
    AllowProposal,
    DropProposal,
    ProposeSkill,
    find_skill,
)
from tischrunde.rulesets.kerr.rules.skills.learning import AllowLearning
from tischrunde.rulesets.kerr.rules.skills.teaching import MAX_DAYS, Outsider, Subject, Teach
from tischrunde.rulesets.kerr.web.facts import world_of
from tischrunde.web.form import Form
from tischrunde.web.kit import stylesheet
from tischrunde.web.questions import Question
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

STYLE = Path(__file__).with_name("skills.css")
ATTRIBUTE_NAMES: Mapping[Attribute, Localizable] = {key: key.upper() for key in ATTRIBUTES}
WHAT_COUNTS = _(
    "Only attempts in a fight, or that the game master asks for, count towards learning."
)


def _characters(session: PageSession, also: FigureId | None = None) -> dict[FigureId, Localizable]:
    """The names of all characters, and last that of the creature `also`."""
    figures = sorted(session.view.figures.values(), key=lambda figure: figure.creature)
    return {f.id: f.name for f in figures if not f.creature or f.id == also}


def _skills(session: PageSession) -> dict[str, Localizable]:
    skills = offered(world_of(session).tables.skills).values()
    return {skill.key: skill for skill in sorted(skills, key=session.say)}


def allow_learning(session: PageSession, figure_id: FigureId | None = None) -> None:
    def command() -> AllowLearning:
        return AllowLearning(who(), skill())

    form = Form(session, _("Trial and error"))
    who = form.one_of(_("Who learns?"), _characters(session, figure_id), figure_id)
    skill = form.one_of(_("Skill"), _skills(session))
    form.note(lambda: command().refusal(world_of(session)) or WHAT_COUNTS)
    form.submit(_("Allow learning"), command)


def propose_skill(session: PageSession, figure_id: FigureId) -> None:
    form = Form(session, _("Propose a skill"))
    name = form.text(_("What would you like to learn?"))
    form.note(_("Name a skill from the list or invent one. The game master decides."))
    form.submit(_("Propose"), lambda: ProposeSkill(figure_id, name()))


def proposals(session: PageSession) -> Iterator[Question]:
    """A question for each skill proposed by an approved figure that a player plays."""
    view = world_of(session)
    for figure in view.figures.values():
        if not (figure.proposed_skills and figure.approved):
            continue
        for name in figure.proposed_skills if session.campaign.seats.playing(figure.id) else ():
            new = _("This campaign has no such skill yet. You will be asked to describe it.")
            yield Question(
                key=f"{figure.id} {name}",
                title=_("{name} proposes a skill", name=figure),
                wish=_proposal_text(figure, name),
                detail=WHAT_COUNTS if find_skill(view.tables, name) else new,
                no=(_("Turn down"), partial(decline_proposal, session, figure.id, name)),
                yes=(_("Allow learning"), partial(allow_proposal, session, figure.id, name)),
            )


def _proposal_text(figure: Localizable, skill: str) -> Localizable:
    return _("{name} would like to learn {skill}", name=figure, skill=skill)


def _notify_player(session: PageSession, figure_id: FigureId, name: str, *, allowed: bool) -> None:
    wish = _proposal_text(session.view.figure(figure_id), name)
    session.attempt(lambda: session.campaign.petitions.tell(figure_id, wish, allowed=allowed))


def decline_proposal(session: PageSession, figure_id: FigureId, name: str) -> None:
    notify = partial(_notify_player, session, figure_id, name, allowed=False)
    session.send(DropProposal(figure_id, name), then=notify)


def allow_proposal(session: PageSession, figure_id: FigureId, name: str) -> None:
    """Allows a proposal, after asking for the values of a skill that does not exist yet."""
    tables = world_of(session).tables
    notify = partial(_notify_player, session, figure_id, name, allowed=True)
    if find_skill(tables, name):
        session.send(AllowProposal(figure_id, name), then=notify)
        return
    form = Form(session, _("A new skill: {skill}", skill=name))
    attribute = form.one_of(_("Against what?"), ATTRIBUTE_NAMES, "dx")
    lowest = min(skill.min_iq for skill in tables.skills.values())
    min_iq = form.stepper(_("Minimum IQ"), lowest, most=99)
    form.note(_("It joins this campaign’s skills as a house rule."))
    form.submit(
        _("Allow learning"),
        lambda: AllowProposal(figure_id, name, attribute(), min_iq()),
        then=notify,
    )


def teach(session: PageSession, figure_id: FigureId | None = None) -> None:
    def command() -> Teach:
        by = teachers[pupil()]() or Outsider(name(), iq(), masters())
        return Teach(pupil(), by, subject(), days(), price())

    def verdict() -> Localizable:
        for learner, field in teacher_fields.items():
            field.set_visibility(learner == pupil())
        outsider.set_visibility(teachers[pupil()]() is None)
        least = subject().teacher_iq(tables)
        needs = _("Teaching this takes mastery and IQ {least}.", least=least)
        return command().refusal(world_of(session)) or needs

    tables, form = world_of(session).tables, Form(session, _("Lessons"), wide=True)
    stylesheet(STYLE)
    subjects = {Subject("skills", key): label for key, label in _skills(session).items()}
    for spell in offered(tables.spells).values():
        subjects[Subject("spells", spell.key)] = Joined((_("Spell"), spell), ": ")
    pupils = _characters(session, figure_id)
    pupil = form.one_of(_("Who learns?"), pupils, figure_id)
    subject = form.one_of(_("Skill or spell"), subjects)
    teachers, teacher_fields = {}, {}
    for learner in pupils:
        others = {key: name for key, name in _characters(session).items() if key != learner}
        with form.group() as teacher_fields[learner]:
            teachers[learner] = form.optional(
                _("Who teaches?"), others, none=_("Someone not at the table")
            )
    with form.group() as outsider:
        name = form.text(_("The teacher’s name"), session.say(_("A teacher")))
        iq = form.stepper(_("The teacher’s IQ"), tables.rulings.teacher_iq)
        masters = form.switch(_("Masters the subject"), True)
    with form.group() as terms:
        days = form.stepper(_("Days"), 7, most=MAX_DAYS)
        price = form.amount(_("Price in Ss"), 0)
    form.note(_("These days pass for everyone, and rations are used up."))
    with form.group() as outcome:
        form.note(verdict)
    for fields in (outsider, terms):
        fields.classes("lesson-fields")
    outcome.classes("lesson-verdict").move(form.dialog.footer)
    form.submit(_("Teach"), command)
