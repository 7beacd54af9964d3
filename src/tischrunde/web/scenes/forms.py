"""The dialogs for preparing a scene."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tischrunde.board import Picture
from tischrunde.campaign.pictures.uploads import Upload
from tischrunde.engine import Scene, SceneId
from tischrunde.i18n import Localizable, Name, _, in_context
from tischrunde.tabletop.map.fog import MAX_SIGHT, SetFog
from tischrunde.tabletop.map.pictures import SCENE, SetScenePicture
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.scenes.pictures import choose_picture
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

DEFAULT_SIZE = 20, 14
DEFAULT_SIGHT = 8


def edit_scene(
    session: PageSession, old: Scene | None, then: Callable[[], object] | None = None
) -> None:
    say = session.say

    def as_name(entered: str, before: Name | None) -> Name:
        """The name for a typed text. An unchanged text keeps its translation."""
        return before if before and say(before) == entered else Name(entered, entered)

    form = Form(session, _("Edit the scene") if old else _("New scene"))
    name = form.text(_("Name"), say(old.name) if old else "")
    words = form.text(_("Text for the players"), say(old.text or "") if old else "", long=True)
    size = (old.board.width, old.board.height) if old and old.board else DEFAULT_SIZE
    has_map = form.switch(_("With a map"), old is None or old.board is not None)
    with form.group() as map_size:
        width, height = form.integer(_("Columns"), size[0]), form.integer(_("Rows"), size[1])
    form.watch(lambda: map_size.set_visibility(has_map()))
    rows = session.view.tables.by_table().get("ambiences", {})
    here, plain = old.ambience if old else None, _("Nothing special")
    question = _("What dominates here?")
    ambience = form.optional(question, offered(rows), here, none=plain) if rows else None
    # Most scenes are roads and ruins. The first one is where a new party gets its gear.
    usual = old.shop_open if old else not session.view.scenes
    has_shop = screens_of(session).shop is not None
    shop_open = form.switch(_("General shop is open"), usual) if has_shop else lambda: None

    def entered() -> PrepareScene:
        return PrepareScene(
            as_name(name(), old.name if old else None),
            as_name(words(), old.text if old else None) if words() else None,
            (width(), height()) if has_map() else None,
            ambience() if ambience else None,
            old.id if old else None,
            shop_open(),
        )

    def stored(scene: SceneId) -> PrepareScene:
        now = session.view.scene_by_id(scene)
        size = (now.board.width, now.board.height) if now.board else None
        return PrepareScene(now.name, now.text, size, now.ambience, now.id, now.shop_open)

    if old:
        form.submit(_("Keep the changes"), merge_edits(partial(stored, old.id), entered), then=then)
    else:
        form.submit(_("Prepare the scene"), entered, then=then)


def set_picture(session: PageSession, scene: Scene) -> None:
    def command(upload: Upload | None) -> SetScenePicture:
        across = (scene.board.width if scene.board else DEFAULT_SIZE[0]) + 0.5
        picture = Picture(upload.id, upload.aspect, across) if upload else None
        return SetScenePicture(scene.id, picture)

    choose_picture(session, _("Picture"), SCENE, command, removable=scene.picture is not None)


def fit_grid(session: PageSession, scene: Scene, picture: Picture) -> None:
    def number(label: Localizable, value: float) -> Callable[[], Decimal]:
        return form.amount(label, round(Decimal(value), 3))

    form = Form(session, _("Fit the grid"))
    across = number(_("Width of the picture, in hexes"), picture.across)
    left = number(_("Shift to the right, in hexes"), picture.left)
    top = number(_("Shift down, in hexes"), picture.top)
    fitted = merge_edits(
        lambda: session.view.scene_by_id(scene.id).picture or picture,
        lambda: replace(picture, across=float(across()), left=float(left()), top=float(top())),
    )
    form.submit(_("Apply"), lambda: SetScenePicture(scene.id, fitted()))


def set_fog(session: PageSession, scene: Scene) -> None:
    form = Form(session, in_context("terrain", "Fog"))
    options = {"off": _("No fog"), "hand": _("By hand"), "sight": _("By the party’s sight")}
    now = "off" if scene.fog is None else "sight" if scene.sight > 1 else "hand"
    mode = form.one_of(_("How does it lift?"), options, now)
    far = scene.sight if scene.sight > 1 else DEFAULT_SIGHT
    with form.group() as group:
        sight = form.stepper(_("Sight in hexes"), far, least=2, most=MAX_SIGHT)

    def explain() -> Localizable:
        group.set_visibility(mode() == "sight")
        return _("The party always sees the hexes next to it. What it has seen stays clear.")

    def entered() -> SetFog:
        return SetFog(scene.id, mode() != "off", sight() if mode() == "sight" else 1)

    def stored() -> SetFog:
        now = session.view.scene_by_id(scene.id)
        return SetFog(scene.id, now.fog is not None, now.sight)

    form.note(explain)
    form.submit(_("Apply"), merge_edits(stored, entered))
