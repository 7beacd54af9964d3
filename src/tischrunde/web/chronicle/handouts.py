"""Handouts: the list, reading one, and the game master's dialog for writing one."""

import asyncio
from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from nicegui import ui
from nicegui.elements.upload_files import FileUpload

from tischrunde.campaign import pictures
from tischrunde.campaign.chronicle import readers_of
from tischrunde.campaign.drafts import Topic
from tischrunde.campaign.journal import Post
from tischrunde.tabletop.picturing import SCENE
from tischrunde.web.drafts import TYPING_PAUSE_MS, drafts_of, keep_typed_text
from tischrunde.web.kit import Dialog, FilePicker, Keyed, box, button, text, toast
from tischrunde.web.sitting import Sitting
from tischrunde.wording import Joined, Refusal, Wordable, _


@dataclass(frozen=True)
class Draft:
    """What the editor holds."""

    title: str = ""
    text: str = ""
    to: tuple[str, ...] | None = None
    """The chosen seats. `None` is everyone."""
    picture: str | None = None

    @classmethod
    def of(cls, handout: Post) -> "Draft":
        to = None if handout.readers is None else tuple(p.seat for p in handout.readers)
        return cls(handout.title, handout.text, to, handout.picture)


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
        with box("removed-handouts", "details") as self._removed:
            text(say(_("Removed handouts")), "muted", "summary")
            self._removed_list = Keyed(self._draw_removed, "stack")
        self._show()
        sitting.on_change(self._show)

    def _show(self) -> None:
        campaign, seat = self._sitting.campaign, self._sitting.seat
        handouts = campaign.handouts(seat.id)
        removed = campaign.removed_handouts(seat.id) if seat.is_game_master else []
        self._empty.set_visibility(not handouts)
        self._list.show({handout.id: handout for handout in handouts})
        self._removed.set_visibility(bool(removed))
        self._removed_list.show({handout.id: handout for handout in removed})

    def _draw_removed(self, handout: Post) -> ui.element:
        sitting = self._sitting
        restore = partial(sitting.campaign.restore_handout, sitting.seat.id, handout.id)
        with box("removed-handout") as row:
            text(handout.title, "grow")
            button(sitting.say(_("Bring it back")), partial(sitting.attempt, restore), "chip")
        return row

    def _draw(self, handout: Post) -> ui.element:
        sitting = self._sitting
        opening = Editor if sitting.seat.is_game_master else read_handout
        with button("", partial(opening, sitting, handout), classes="handout-row") as row:
            text(handout.title, "heading", "span")
            if readers := Joined((readers_of(handout, sitting.seat.id), _meant(handout)), " · "):
                text(sitting.say(readers), "muted", "span")
        return row


def _meant(handout: Post) -> Wordable | None:
    names = Joined(person.label for person in handout.meant_for or ())
    return _("for {names}", names=names) if names else None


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
    """A new handout's draft waits until it is saved. An edit's ends when the dialog is closed."""

    def __init__(self, sitting: Sitting, handout: Post | None) -> None:
        self._sitting, self._handout, say = sitting, handout, sitting.say
        self._drafts = drafts_of(sitting)
        self._topic = Topic(f"handout {handout.id}" if handout else "new handout", Draft)
        draft = self._drafts.get(self._topic) or (Draft.of(handout) if handout else Draft())
        campaign = sitting.campaign
        earlier = (handout.readers or ()) if handout else ()
        people: dict[str, Wordable] = {
            person.seat: _("{name} (earlier player)", name=person.label)
            for person in earlier
            if person.seat in campaign.seats
        }
        people |= {person.seat: person.label for person in campaign.company(sitting.seat.id)}
        self._to = None if draft.to is None else set(draft.to) & people.keys()
        self._picture = draft.picture
        with Dialog(say(_("Handout")), say) as self._dialog:
            self._title = ui.input(say(_("Title")), value=draft.title, on_change=self._keep)
            self._text = ui.textarea(say(_("Text")), value=draft.text, on_change=self._keep)
            self._title.props["debounce"] = self._text.props["debounce"] = TYPING_PAUSE_MS
            self._draw_picture()
            text(say(_("Who gets it")), "eyebrow")
            with box("cluster"):
                self._everyone = button(say(_("Everyone")), partial(self._toggle, None), "chip")
                self._chips = {
                    seat: button(say(label), partial(self._toggle, seat), "chip")
                    for seat, label in people.items()
                }
        with self._dialog.footer.classes("handout-actions"):
            self._draw_actions()
        keep_typed_text(self._dialog.body, self._topic.name)
        if handout:
            saved = handout.title, handout.text
            self._dialog.ask_before_closing(lambda: (self._draft.title, self._draft.text) != saved)
            self._dialog.on_closed(self._drop_draft)
        self._mark()

    def _draw_actions(self) -> None:
        say, handout = self._sitting.say, self._handout
        if handout:
            button(say(_("Remove")), partial(self._remove, handout.id))
        if handout is None or not handout.is_kept:
            button(say(_("Keep for later")), partial(self._save, withhold=True))
        if handout:
            button(say(_("Save")), partial(self._save, withhold=False))
        button(say(_("Hand it out")), self._hand_out, "primary")

    @property
    def _draft(self) -> Draft:
        to = None if self._to is None else tuple(sorted(self._to))
        return Draft(self._title.value or "", self._text.value or "", to, self._picture)

    def _keep(self) -> None:
        if self._dialog.is_open:
            self._sitting.attempt(lambda: self._drafts.put(self._topic, self._draft))

    def _drop_draft(self) -> None:
        with suppress(Refusal):  # It would only be offered once more.
            self._drafts.drop(self._topic)

    def _draw_picture(self) -> None:
        sitting, say = self._sitting, self._sitting.say
        self._image = box("handout-picture", "img")
        picker = FilePicker(
            self._receive, pictures.MOST_BYTES, lambda: sitting.refuse(pictures.too_large())
        )
        with box("cluster"):
            picker.button(say(_("Choose a picture")))
            self._clear = button(say(_("Remove the picture")), partial(self._use, None, None))
        data = sitting.campaign.store.picture(self._picture) if self._picture else None
        self._show_picture(self._picture if data else None, data)

    async def _receive(self, file: FileUpload) -> None:
        try:
            upload = await asyncio.to_thread(pictures.prepare, await file.read(), SCENE)
            pictures.keep(self._sitting.campaign, upload)
        except Refusal as refusal:
            self._sitting.refuse(refusal)
        else:
            self._use(upload.id, upload.data)

    def _use(self, picture: str | None, data: bytes | None) -> None:
        self._show_picture(picture, data)
        self._keep()

    def _show_picture(self, picture: str | None, data: bytes | None) -> None:
        self._picture = picture
        _show_picture(self._image, data, self._title.value or "")
        self._clear.set_visibility(picture is not None)

    def _toggle(self, seat: str | None) -> None:
        """Only a tap on "Everyone" chooses everyone, never the lack of a reader."""
        self._to = (self._to or set()) ^ {seat} if seat else None
        self._mark()
        self._keep()

    def _mark(self) -> None:
        self._everyone.press(self._to is None)
        for seat, chip in self._chips.items():
            chip.press(seat in (self._to or ()))

    def _save(self, *, withhold: bool) -> None:
        self._finish(partial(self._sitting.campaign.save_handout, withhold=withhold))

    def _hand_out(self) -> None:
        if self._to == set():
            self._sitting.refuse(Refusal("no-reader", "Choose who gets it first."))
        else:
            self._finish(self._sitting.campaign.hand_out)

    def _finish(self, store: Callable[..., Post]) -> None:
        draft, replacing = self._draft, self._handout.id if self._handout else None
        given = self._sitting.seat.id, draft.title, draft.text, draft.to
        action = partial(store, *given, picture=draft.picture, replacing=replacing)
        if self._dialog.is_open and self._sitting.attempt(action):
            self._drop_draft()
            self._dialog.close()

    def _remove(self, handout: int) -> None:
        sitting = self._sitting
        if sitting.attempt(partial(sitting.campaign.remove_handout, sitting.seat.id, handout)):
            self._dialog.close()
            toast(sitting.say(_("You can bring it back under “Removed handouts”.")))
