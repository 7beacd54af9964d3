"""The end of the sheet: companions, the character's story, and the game master's buttons."""

from dataclasses import dataclass
from functools import partial

from tischrunde.engine import FigureId
from tischrunde.i18n import Percent, _
from tischrunde.rulesets.kerr.rules.character.companions import (
    AddCompanion,
    GiveCommand,
    SetMaster,
    TeachTricks,
    companions_of,
)
from tischrunde.rulesets.kerr.rules.character.creatures import CopyFigure
from tischrunde.rulesets.kerr.web import editor
from tischrunde.rulesets.kerr.web.facts import world_of
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.kit import Panel, box, button, card, heading, text, toast
from tischrunde.web.session import PageSession
from tischrunde.web.sheet import story
from tischrunde.web.sheet.phrases import dotted
from tischrunde.web.sheet.rows import offered


@dataclass(frozen=True)
class CompanionCard:
    """A companion as its master's sheet shows it."""

    master: FigureId
    companion: FigureId
    title: str
    orders: tuple[tuple[str, GiveCommand], ...]


def panel(session: PageSession, figure_id: FigureId) -> None:
    def refresh() -> None:
        world = world_of(session)
        if figure := world.figures.get(figure_id):
            animals = (
                [figure] if figure.master in world.figures else companions_of(world, figure_id)
            )
            companions.show(
                tuple(_companion_card(session, a.master or figure_id, a.id) for a in animals)
                or None
            )

    with box("stack"):
        companions = Panel(partial(_draw_companions, session), "stack keepings")
        story.panel(session, figure_id)
        if session.seat.is_game_master:
            _draw_game_master_buttons(session, figure_id)
        session.watch(refresh)


def _companion_card(session: PageSession, master: FigureId, companion: FigureId) -> CompanionCard:
    world, say = world_of(session), session.say
    animal = world.figures[companion]
    orders = (GiveCommand(master, companion, trick) for trick in animal.tricks)
    return CompanionCard(
        master,
        companion,
        say(_("{animal}, with {name}", animal=animal, name=world.figures[master])),
        tuple((say(dotted(o.trick, Percent(o.plan(world).check.success))), o) for o in orders),
    )


def _draw_companions(session: PageSession, companions: tuple[CompanionCard, ...]) -> None:
    say = session.say
    text(say(_("Animal companions")), "eyebrow", "h2")
    for entry in companions:
        with card("stack"):
            heading(entry.title, 3)
            with box("cluster"):
                for label, order in entry.orders:
                    button(label, partial(session.send, order), "chip")
                button(say(_("Teach commands")), partial(_teach, session, entry))


def _teach(session: PageSession, entry: CompanionCard) -> None:
    known = [order.trick for _label, order in entry.orders]
    known += [""] * (world_of(session).tables.rulings.companion_commands - len(known))
    form = Form(session, _("Teach commands"))
    form.note(_("For example: Come! Stay! Attack! Seek! Keep watch!"))
    fields = [form.text(_("Command {number}", number=n), trick) for n, trick in enumerate(known, 1)]
    tricks = merge_edits(
        lambda: world_of(session).figure(entry.companion).tricks,
        lambda: tuple(read() for read in fields if read()),
    )
    form.submit(_("Keep the changes"), lambda: TeachTricks(entry.master, entry.companion, tricks()))


def _draw_game_master_buttons(session: PageSession, figure_id: FigureId) -> None:
    say = session.say

    def copy() -> None:
        if session.send(CopyFigure(figure_id)):
            toast(say(_("The copy is in the list of figures.")))

    with box("cluster folder-actions"):
        button(say(_("Change values")), partial(editor.edit, session, figure_id))
        button(say(_("Make a copy")), copy)
        button(say(_("Add to the bestiary")), partial(editor.save_creature, session, figure_id))
        if session.view.figures[figure_id].creature:
            button(say(_("Whose companion?")), partial(_choose_master, session, figure_id))
        else:
            button(say(_("Give a companion")), partial(_add_companion, session, figure_id))


def _choose_master(session: PageSession, figure_id: FigureId) -> None:
    characters = {f.id: f for f in session.view.figures.values() if not f.creature}
    form = Form(session, _("Whose companion?"))
    master = form.optional(_("Belongs to"), characters, session.view.figures[figure_id].master)
    form.submit(_("Keep the changes"), lambda: SetMaster(figure_id, master()))


def _add_companion(session: PageSession, master: FigureId) -> None:
    rows = offered(world_of(session).tables.creatures)
    form = Form(session, _("Give a companion"))
    creature, name = form.one_of(_("Animal"), rows, "dog"), form.text(_("Name"))
    form.submit(_("Add"), lambda: AddCompanion(master, creature(), name()))
