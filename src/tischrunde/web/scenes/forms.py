"""The dialogs for preparing a scene."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from tischrunde.board import Picture
from tischrunde.campaign.pictures.uploads import Upload
from tischrunde.engine import Scene, SceneId
from tischrunde.engine.scene import Look
from tischrunde.hexes import ROW_HEIGHT
from tischrunde.i18n import Localizable, Name, _, in_context
from tischrunde.tabletop.map.digging import SetLook
from tischrunde.tabletop.map.fog import MAX_SIGHT, SetFog
from tischrunde.tabletop.map.pictures import SCENE, SetScenePicture
from tischrunde.tabletop.map.scenes import CopyScene, PrepareScene
from tischrunde.tabletop.objects.fresh import was_played
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.scenes.pictures import choose_picture
from tischrunde.web.screens import screens_of
from tischrunde.web.session import PageSession
from tischrunde.web.sheet.rows import offered

DEFAULT_SIZE = 20, 14
DEFAULT_SIGHT = 8
LOOKS = {Look.COUNTRY: _("Open country"), Look.CAVE: _("Cave"), Look.MASONRY: _("Masonry")}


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
        if old and old.flat_topped:  # The board is drawn turned, so its rows look like columns.
            height, width = form.integer(_("Columns"), size[1]), form.integer(_("Rows"), size[0])
        else:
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

    def entered(dungeon: Look | None = None) -> PrepareScene:
        return PrepareScene(
            as_name(name(), old.name if old else None),
            as_name(words(), old.text if old else None) if words() else None,
            (width(), height()) if has_map() else None,
            ambience() if ambience else None,
            old.id if old else None,
            shop_open(),
            dungeon,
        )

    def stored(scene: SceneId) -> PrepareScene:
        return _as_it_is(session.view.scene_by_id(scene))

    if old:
        form.submit(_("Keep the changes"), merge_edits(partial(stored, old.id), entered), then=then)
    else:
        for label, look in (_("As a dungeon"), Look.MASONRY), (_("As a cave"), Look.CAVE):
            form.submit(label, partial(entered, look), then=then, look="plain")
        form.submit(_("Prepare the scene"), entered, then=then)


def _as_it_is(scene: Scene) -> PrepareScene:
    size = (scene.board.width, scene.board.height) if scene.board else None
    return PrepareScene(scene.name, scene.text, size, scene.ambience, scene.id, scene.shop_open)


def cover_picture(session: PageSession, scene: Scene, picture: Picture) -> None:
    """Make the map as large as its picture."""
    size = picture.board_size(flat_topped=scene.flat_topped)
    session.send(replace(_as_it_is(scene), size=size))


def copy_scene(session: PageSession, scene: Scene, then: Callable[[], object]) -> None:
    """Only a scene that has been played leaves anything to ask."""
    if not was_played(session.view, scene.id):
        session.send(CopyScene(scene.id), then=then)
        return
    form = Form(session, _("Copy the scene"))
    form.note(
        _(
            "A fresh copy is as you prepared it: doors shut, chests full, traps armed, "
            "creatures at their posts, and nothing explored."
        )
    )
    form.submit(_("As it is now"), partial(CopyScene, scene.id), then=then, look="plain")
    form.submit(_("Fresh"), partial(CopyScene, scene.id, fresh=True), then=then)


def may_turn(scene: Scene) -> bool:
    """Flat tops turn the board under its picture, which would pull walls off the painted ones."""
    return scene.flat_topped or not (scene.picture and scene.board and scene.board.walls)


def set_look(session: PageSession, scene: Scene) -> None:
    form = Form(session, in_context("scene", "Look"))
    look = form.one_of(_("What is it like here?"), LOOKS, scene.look)
    label = _("Hexes with flat tops")
    flat = form.switch(label, scene.flat_topped) if may_turn(scene) else lambda: False

    def stored() -> SetLook:
        now = session.view.scene_by_id(scene.id)
        return SetLook(scene.id, now.look, now.flat_topped)

    form.submit(_("Apply"), merge_edits(stored, lambda: SetLook(scene.id, look(), flat())))


def set_picture(session: PageSession, scene: Scene) -> None:
    def command(upload: Upload | None) -> SetScenePicture:
        across = (scene.board.width if scene.board else DEFAULT_SIZE[0]) + 0.5
        if scene.board and scene.flat_topped:
            across = (scene.board.height + 1 / 3) * ROW_HEIGHT
        picture = Picture(upload.id, upload.aspect, across) if upload else None
        return SetScenePicture(scene.id, picture)

    choose_picture(session, _("Picture"), SCENE, command, removable=scene.picture is not None)


def fit_grid(session: PageSession, scene: Scene, picture: Picture) -> None:
    def number(label: Localizable, value: float) -> Callable[[], Decimal]:
        return form.amount(label, round(Decimal(value), 3))

    form = Form(session, _("Fit the grid"))
    label, column, tips = _("Width of the picture, in hexes"), 1.0, 0.0
    if scene.flat_topped:  # Their columns interlock, and the last one's tips jut out.
        label, column, tips = _("Columns of hexes in the picture"), ROW_HEIGHT, 1 / 3
    across = number(label, picture.across / column - tips)
    left = number(_("Shift to the right, in hexes"), picture.left)
    top = number(_("Shift down, in hexes"), picture.top)
    fitted = merge_edits(
        lambda: session.view.scene_by_id(scene.id).picture or picture,
        lambda: replace(
            picture, across=(float(across()) + tips) * column, left=float(left()), top=float(top())
        ),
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
        dark = form.switch(_("It is dark"), scene.dark)

    def explain() -> Localizable:
        group.set_visibility(mode() == "sight")
        if mode() == "sight" and dark():
            return _("The party sees the hexes next to it, and those that a torch or lamp lights.")
        if mode() == "sight":
            return _("What the party has seen stays on its map. Creatures show only in sight.")
        return _("The party always sees the hexes next to it. What it has seen stays clear.")

    def entered() -> SetFog:
        return SetFog(scene.id, mode() != "off", sight() if mode() == "sight" else 1, dark())

    def stored() -> SetFog:
        now = session.view.scene_by_id(scene.id)
        return SetFog(scene.id, now.fog is not None, now.sight, now.dark)

    form.note(explain)
    form.submit(_("Apply"), merge_edits(stored, entered))
