"""What the pages say of a split party, and the game master's buttons for it."""

from collections.abc import Iterator

from tischrunde.engine import PARTY, SceneId, World
from tischrunde.i18n import Joined, Localizable, _
from tischrunde.tabletop.map.scenes import ShowScene, figures_in
from tischrunde.tabletop.map.sending import SendFigures
from tischrunde.web.kit import box, text
from tischrunde.web.session import PageSession
from tischrunde.web.tools import Tool


def who_is_in(view: World, scene: SceneId) -> Localizable:
    """Who of a split party is in a scene. Companions are named only where they are alone."""
    if not view.apart or scene not in view.scenes_in_play:
        return ""
    party = [figure for figure in figures_in(view, scene) if figure.side == PARTY]
    return Joined([figure for figure in party if not figure.master] or party)


def who_sees(view: World, scene: SceneId) -> Localizable:
    if scene == view.shown:
        return _("in the spotlight") if view.apart else _("being shown")
    return _("some of the party are here") if scene in view.apart else _("only you see it")


def show_label(view: World) -> Localizable:
    """The label of `ShowScene`, which moves only those in the spotlight."""
    return _("Take those in the spotlight here") if view.apart else _("Show to everyone")


def party_tools(view: World, scene: SceneId) -> Iterator[Tool]:
    """The buttons that bring the party, or the rest of it, to a scene."""
    if scene != view.shown:
        yield Tool.sending(show_label(view), "visibility", ShowScene(scene))
    elif others := [
        f.id for f in view.figures.values() if f.side == PARTY and view.is_elsewhere(f)
    ]:
        reunion = SendFigures(tuple(others), scene)
        yield Tool.sending(_("Reunite the party here"), "groups", reunion)


def spotlight_hint(session: PageSession) -> None:
    """Draw the line for a player whose scene does not have the spotlight."""
    words = session.say(_("The spotlight is elsewhere. You can look around, talk and roll."))
    with box("spotlight"):
        hint = text("", "spotlight-hint")
    hint.props["role"] = "status"
    session.watch(lambda: hint.set_text(words if session.view.spotlight_elsewhere else ""))
