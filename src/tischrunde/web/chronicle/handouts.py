"""Handouts: the list, reading one, and the game master's dialog for writing one."""

import asyncio
from base64 import b64encode
from functools import partial

from nicegui import ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.campaign import pictures
from tischrunde.campaign.chronicle import readers_of
from tischrunde.campaign.drafts import Topic
from tischrunde.campaign.journal import Post
from tischrunde.tabletop.picturing import SCENE
from tischrunde.web.drafts import TYPING_PAUSE_MS, drafts_of
from tischrunde.web.kit import Dialog, FilePicker, Keyed, box, button, text
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Refusal, _

KEPT = Topic("new handout", tuple[str, str])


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
        if data := sitting.campaign.handout_picture(sitting.seat.id, handout.id):
            _show_picture(box("handout-picture", "img"), data, handout.title)
        if handout.text:
            text(handout.text, "parchment handout-text")


def _show_picture(image: ui.element, data: bytes | None, title: str) -> None:
    """It travels inside the page, so that it has no address to pass on."""
    source = f"data:{pictures.MEDIA_TYPE};base64,{b64encode(data).decode()}" if data else ""
    image.props.update({"src": source, "alt": title})
    image.set_visibility(bool(data))


class Editor:
    def __init__(self, sitting: Sitting, handout: Post | None) -> None:
        self._sitting, self._handout, say = sitting, handout, sitting.say
        self._drafts = drafts_of(sitting)
        self._picture = handout.picture if handout else None
        company = sitting.campaign.company(sitting.seat.id)
        had = {person.seat for person in handout.to or ()} if handout else set()
        self._to = had & {person.seat for person in company}
        title, words = (
            (handout.title, handout.text) if handout else self._drafts.get(KEPT) or ("", "")
        )
        with Dialog(say(_("Handout")), say) as self._dialog:
            self._title = ui.input(say(_("Title")), value=title, on_change=self._keep)
            self._text = ui.textarea(say(_("Text")), value=words, on_change=self._keep)
            self._title.props["debounce"] = self._text.props["debounce"] = TYPING_PAUSE_MS
            self._draw_picture()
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

    def _keep(self) -> None:
        if self._handout is None and self._dialog.is_open:
            typed = self._title.value or "", self._text.value or ""
            self._sitting.attempt(lambda: self._drafts.put(KEPT, typed))

    def _draw_picture(self) -> None:
        sitting, say, handout = self._sitting, self._sitting.say, self._handout
        self._image = box("handout-picture", "img")
        picker = FilePicker(
            self._receive, pictures.MOST_BYTES, lambda: sitting.refuse(pictures.too_large())
        )
        with box("cluster"):
            picker.button(say(_("Choose a picture")))
            self._clear = button(say(_("Remove the picture")), partial(self._use, None, None))
        data = sitting.campaign.handout_picture(sitting.seat.id, handout.id) if handout else None
        self._use(self._picture, data)

    async def _receive(self, file: FileUpload) -> None:
        try:
            upload = await asyncio.to_thread(pictures.prepare, await file.read(), SCENE)
            pictures.keep(self._sitting.campaign, upload)
        except Refusal as refusal:
            self._sitting.refuse(refusal)
        else:
            self._use(upload.id, upload.data)

    def _use(self, picture: str | None, data: bytes | None) -> None:
        self._picture = picture
        _show_picture(self._image, data, self._title.value or "")
        self._clear.set_visibility(picture is not None)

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
            if self._handout is None:
                self._sitting.attempt(lambda: self._drafts.drop(KEPT))
            self._dialog.close()

    def _remove(self, handout: int) -> None:
        sitting = self._sitting
        if sitting.attempt(partial(sitting.campaign.remove_handout, sitting.seat.id, handout)):
            self._dialog.close()
