"""What a container holds, as a list in its form. Each change is kept at once."""

from functools import partial

from tischrunde.board import ObjectId
from tischrunde.engine import Pile, Reader, SceneId, evolve
from tischrunde.engine.objects import Container
from tischrunde.i18n import _
from tischrunde.tabletop.inventory.piles import entries, pile_text
from tischrunde.tabletop.objects.building import AddContents, SetObject
from tischrunde.web.form import Form
from tischrunde.web.kit import Panel, StaticHtml, box, button, icon_button, stylesheet, text
from tischrunde.web.session import PageSession
from tischrunde.web.shop.granting import pile_fields
from tischrunde.web.shop.rows import STYLE
from tischrunde.web.shop.things import edit_thing
from tischrunde.web.shop.treasure import entry_content


def contents_list(session: PageSession, key: ObjectId) -> None:
    say = session.say

    def stored() -> tuple[SceneId, Container] | None:
        found = ((scene.id, scene.fixtures.get(key)) for scene in session.view.scenes.values())
        return next(((s, chest) for s, chest in found if isinstance(chest, Container)), None)

    def remove(entry: Pile) -> None:
        if now := stored():
            scene, chest = now
            session.send(
                SetObject(scene, evolve(chest, contents=(chest.contents - entry).without_debt()))
            )

    def draw(contents: Pile) -> None:
        for _row, entry in entries(contents):
            what = pile_text(Reader(session.view, session.seat.viewer), entry)
            with box("ware"):
                content = entry_content(session, entry)
                if entry.things:
                    edit = partial(edit_thing, session, entry.things[0])
                    button(content, edit, "bare", classes="ware-open")
                else:
                    with box("btn btn-bare ware-open"):
                        StaticHtml(content)
                name = say(_("Take out: {what}", what=what))
                icon_button("delete", name, partial(remove, entry), "bare")

    def add() -> None:
        form = Form(session, _("Put something in"))
        values = pile_fields(session, form, _("Money"))
        form.submit(_("Add"), lambda: AddContents(object=key, **values()))

    stylesheet(STYLE)
    text(say(_("Contents")), "eyebrow")
    rows: Panel[Pile] = Panel(draw, "finds")
    button(say(_("Put something in")), add)
    session.watch(lambda: rows.show(now[1].contents if (now := stored()) else None))
