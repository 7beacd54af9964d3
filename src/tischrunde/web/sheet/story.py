"""The sheet's panel for reading and writing a character's story."""

from functools import partial

from tischrunde.engine import FigureId
from tischrunde.i18n import _
from tischrunde.tabletop.figures.roster import STORY, WriteStory
from tischrunde.web.drafts import keep_typed_text
from tischrunde.web.form import Form, merge_edits
from tischrunde.web.kit import Panel, box, button, card, heading, text
from tischrunde.web.session import PageSession


def panel(session: PageSession, figure_id: FigureId) -> None:
    def refresh() -> None:
        if figure := session.view.figures.get(figure_id):
            story.show(None if figure.creature else dict(figure.story))

    story = Panel(partial(_draw, session, figure_id), "stack keepings")
    session.watch(refresh)


def _draw(session: PageSession, figure_id: FigureId, story: dict[str, str]) -> None:
    say = session.say

    def write() -> None:
        form = Form(session, _("Story"))
        fields = {k: form.text(label, story.get(k, ""), long=True) for k, label in STORY.items()}
        keep_typed_text(form.dialog.body, f"story {figure_id}")
        written = merge_edits(
            lambda: session.view.figure(figure_id).story,
            lambda: {key: read() for key, read in fields.items() if read()},
        )
        form.submit(_("Keep the changes"), lambda: WriteStory(figure_id, written()))

    text(say(_("Story")), "eyebrow", "h2")
    with card("stack"):
        for key, label in STORY.items():
            if key in story:
                with box():
                    heading(say(label), 3)
                    text(story[key], "story-words")
        if not story:
            text(say(_("Where does this character come from, and what drives them?")), "muted")
        button(say(_("Write the story")), write)
