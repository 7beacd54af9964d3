"""The dialogs that bring people into a scene, and that change a name and role."""

from collections.abc import Callable

from tischrunde.engine import Attitude, FigureId, SceneId
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.figures.people import AddPeople, RenameFigure, read_people
from tischrunde.tabletop.game_master.sides import ATTITUDE_WORDS
from tischrunde.web.form import Form
from tischrunde.web.session import PageSession


def scene_field(
    form: Form, session: PageSession, scene: SceneId | None = None
) -> Callable[[], SceneId | None]:
    """Ask for a scene if there is a choice, beginning with this one or else the one shown."""
    view = session.view
    scenes: dict[SceneId | None, Localizable] = {key: s.name for key, s in view.scenes.items()}
    if scenes.keys() <= {view.shown}:
        return lambda: None
    if view.shown is None:
        scenes = {None: _("No scene"), **scenes}
    return form.one_of(_("In which scene?"), scenes, scene or view.shown)


def add_people(session: PageSession, scene: SceneId | None = None) -> None:
    def preview() -> Localizable:
        if not names():
            return _("One or several, such as: Odila (mayor), Jasper, Mirko")
        return Joined((Joined(person, ", ") for person in read_people(names())), " · ")

    def command() -> AddPeople:
        return AddPeople(names(), attitude(), hidden=hidden(), scene=where())

    form = Form(session, _("Who is there?"))
    names = form.text(_("Names"), long=True, focus=True)
    form.note(preview)
    attitude = form.one_of(_("Towards the party"), ATTITUDE_WORDS, Attitude.NEUTRAL)
    where = scene_field(form, session, scene)
    hidden = form.switch(_("Hidden"))
    form.submit(_("Bring to the table"), command)


def rename(session: PageSession, figure_id: FigureId) -> None:
    figure, say = session.view.figures[figure_id], session.say
    form = Form(session, _("Name and role"))
    name = form.text(_("Name"), say(figure.name))
    role = form.text(_("Role, such as “innkeeper”"), say(figure.role or ""))
    form.submit(_("Save"), lambda: RenameFigure(figure_id, name(), role()))
