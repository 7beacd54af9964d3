"""Handouts: the list, reading one, and the game master's dialog for writing one."""

from functools import partial

from nicegui import ui

from tischrunde.campaign.chronicle import readers_of
from tischrunde.campaign.journal import Post
from tischrunde.web.kit import Dialog, Keyed, box, button, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import _


class Handouts:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, say = sitting, sitting.say
        if sitting.seat.is_game_master:
            button(say(_("New handout")), partial(Editor, sitting, None))
            advice = _("Write a letter, a riddle or a rumour, and show it now or later.")
        else:
            advice = _("What the game master hands you will be kept here.")
        self._empty = text(say(advice), "muted")
        self._list = Keyed(self._draw, "stack")
        self._show()
        sitting.on_change(self._show)

    def _show(self) -> None:
        handouts = self._sitting.campaign.handouts(self._sitting.seat.id)
        self._empty.set_visibility(not handouts)
        self._list.show({handout.id: handout for handout in handouts})

    def _draw(self, handout: Post) -> ui.element:
        sitting = self._sitting
        opening = Editor if sitting.seat.is_game_master else read_handout
        with button("", partial(opening, sitting, handout), classes="handout-row") as row:
            text(handout.title, "heading", "span")
            if readers := readers_of(handout, sitting.seat.id):
                text(sitting.say(readers), "muted", "span")
        return row


def read_handout(sitting: Sitting, handout: Post) -> None:
    with Dialog(handout.title, sitting.say):
        if readers := readers_of(handout, sitting.seat.id):
            text(sitting.say(readers), "muted")
        if handout.text:
            text(handout.text, "parchment handout-text")


class Editor:
    def __init__(self, sitting: Sitting, handout: Post | None) -> None:
        self._sitting, self._handout, say = sitting, handout, sitting.say
        self._picture = handout.picture if handout else None
        company = sitting.campaign.company(sitting.seat.id)
        had = {person.seat for person in handout.to or ()} if handout else set()
        self._to = had & {person.seat for person in company}
        with Dialog(say(_("Handout")), say) as self._dialog:
            self._title = ui.input(say(_("Title")), value=handout.title if handout else "")
            self._text = ui.textarea(say(_("Text")), value=handout.text if handout else "")
            text(say(_("Who gets it")), "eyebrow")
            with box("cluster"):
                self._everyone = button(say(_("Everyone")), partial(self._toggle, None), "chip")
                self._chips = {
                    p.seat: button(say(p.label), partial(self._toggle, p.seat), "chip")
                    for p in company
                }
        with self._dialog.footer:
            if handout:
                button(say(_("Remove")), partial(self._remove, handout.id))
            button(say(_("Keep for later")), partial(self._save, shown=False))
            button(say(_("Hand it out")), partial(self._save, shown=True), "primary")
        self._mark()

    def _toggle(self, seat: str | None) -> None:
        self._to = self._to ^ {seat} if seat else set()
        self._mark()

    def _mark(self) -> None:
        self._everyone.press(not self._to)
        for seat, chip in self._chips.items():
            chip.press(seat in self._to)

    def _save(self, *, shown: bool) -> None:
        hand_out = partial(
            self._sitting.campaign.hand_out,
            self._sitting.seat.id,
            self._title.value or "",
            self._text.value or "",
            (list(self._to) or None) if shown else (),
            picture=self._picture,
            replacing=self._handout.id if self._handout else None,
        )
        if self._dialog.is_open and self._sitting.attempt(hand_out):
            self._dialog.close()

    def _remove(self, handout: int) -> None:
        sitting = self._sitting
        if sitting.attempt(partial(sitting.campaign.remove_handout, sitting.seat.id, handout)):
            self._dialog.close()
