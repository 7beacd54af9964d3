"""Handouts: the list, reading one, and the game master's dialog for writing one."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from nicegui import ui

from tischrunde.campaign.chronicle.entries import readers_of
from tischrunde.campaign.journal.posts import Post
from tischrunde.campaign.pictures import uploads
from tischrunde.campaign.seats.drafts import Topic
from tischrunde.i18n import Joined, Localizable, Refusal, _
from tischrunde.tabletop.map.pictures import SCENE
from tischrunde.web.drafts import TYPING_PAUSE_MS, drafts_of, keep_typed_text
from tischrunde.web.kit import (
    Dialog,
    Keyed,
    StaticHtml,
    box,
    button,
    markdown_node,
    node,
    text,
    toast,
)
from tischrunde.web.scenes.pictures import picture_picker
from tischrunde.web.session import PageSession


@dataclass(frozen=True)
class Draft:
    """The unsaved content of the handout editor."""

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
    def __init__(self, session: PageSession) -> None:
        self._session, say = session, session.say
        if session.seat.is_game_master:
            button(say(_("New handout")), partial(HandoutEditor, session, None))
            advice = _("Write a letter, a riddle or a rumour, and show it now or later.")
        else:
            advice = _("What the game master hands you will be kept here.")
        self._empty = text(say(advice), "muted")
        self._list = Keyed(self._draw, "stack")
        with box("removed-handouts", "details") as self._removed:
            text(say(_("Removed handouts")), "muted", "summary")
            self._removed_list = Keyed(self._draw_removed, "stack")
        session.watch(self._show)

    def _show(self) -> None:
        campaign, seat = self._session.campaign, self._session.seat
        handouts = campaign.journal.handouts(seat.id)
        removed = campaign.journal.removed_handouts(seat.id) if seat.is_game_master else []
        self._empty.set_visibility(not handouts)
        self._list.show({handout.id: handout for handout in handouts})
        self._removed.set_visibility(bool(removed))
        self._removed_list.show({handout.id: handout for handout in removed})

    def _draw_removed(self, handout: Post) -> ui.element:
        session = self._session
        restore = partial(session.campaign.journal.restore_handout, session.seat.id, handout.id)
        with box("removed-handout") as row:
            text(handout.title, "grow")
            button(session.say(_("Bring it back")), partial(session.attempt, restore), "chip")
        return row

    def _draw(self, handout: Post) -> ui.element:
        session = self._session
        open_handout = HandoutEditor if session.seat.is_game_master else read_handout
        with button("", partial(open_handout, session, handout), classes="handout-row") as row:
            text(handout.title, "heading", "span")
            if readers := Joined((readers_of(handout, session.seat.id), _intended(handout)), " · "):
                text(session.say(readers), "muted", "span")
        return row


def _intended(handout: Post) -> Localizable | None:
    names = Joined(person.label for person in handout.meant_for or ())
    return _("for {names}", names=names) if names else None


def read_handout(session: PageSession, handout: Post) -> None:
    with Dialog(handout.title, session.say):
        if readers := readers_of(handout, session.seat.id):
            text(session.say(readers), "muted")
        if data := session.campaign.journal.handout_picture(session.seat.id, handout.id):
            _show_picture(box("handout-picture", "img"), data, handout.title)
        if handout.text:
            StaticHtml(node("parchment handout-text", markdown_node(handout.text), tag="div"))


def _show_picture(image: ui.element, data: bytes | None, title: str) -> None:
    """Embed a picture in the page as a data URL, so that it has no address to pass on."""
    source = f"data:{uploads.MEDIA_TYPE};base64,{b64encode(data).decode()}" if data else ""
    image.props.update({"src": source, "alt": title})
    image.set_visibility(bool(data))


class HandoutEditor:
    """The dialog for writing a handout.

    A new handout's draft is kept until it is saved, and an edit's until the dialog is closed.
    """

    def __init__(self, session: PageSession, handout: Post | None) -> None:
        self._session, self._handout, say = session, handout, session.say
        self._drafts = drafts_of(session)
        self._topic = Topic(f"handout {handout.id}" if handout else "new handout", Draft)
        draft = self._drafts.get(self._topic) or (Draft.of(handout) if handout else Draft())
        campaign = session.campaign
        earlier = (handout.readers or ()) if handout else ()
        people: dict[str, Localizable] = {
            person.seat: _("{name} (earlier player)", name=person.label)
            for person in earlier
            if person.seat in campaign.seats
        }
        people |= {
            person.seat: person.label for person in campaign.journal.addressees(session.seat.id)
        }
        self._to = None if draft.to is None else set(draft.to) & people.keys()
        self._picture = draft.picture
        with Dialog(say(_("Handout")), say) as self._dialog:
            self._title = ui.input(say(_("Title")), value=draft.title, on_change=self._save_draft)
            self._text = ui.textarea(say(_("Text")), value=draft.text, on_change=self._save_draft)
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
        self._show_readers()

    def _draw_actions(self) -> None:
        say, handout = self._session.say, self._handout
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

    def _save_draft(self) -> None:
        if self._dialog.is_open:
            self._session.attempt(lambda: self._drafts.put(self._topic, self._draft))

    def _drop_draft(self) -> None:
        with suppress(Refusal):  # It would only be offered once more.
            self._drafts.drop(self._topic)

    def _draw_picture(self) -> None:
        session, say = self._session, self._session.say
        self._image = box("handout-picture", "img")
        picker = picture_picker(session, SCENE, self._set_picture)
        with box("cluster"):
            picker.button(say(_("Choose a picture")))
            self._clear = button(say(_("Remove the picture")), partial(self._set_picture, None))
        data = session.campaign.store.picture(self._picture) if self._picture else None
        self._show_picture(self._picture if data else None, data)

    def _set_picture(self, upload: uploads.Upload | None) -> None:
        self._show_picture(upload.id if upload else None, upload.data if upload else None)
        self._save_draft()

    def _show_picture(self, picture: str | None, data: bytes | None) -> None:
        self._picture = picture
        _show_picture(self._image, data, self._title.value or "")
        self._clear.set_visibility(picture is not None)

    def _toggle(self, seat: str | None) -> None:
        """Toggle a reader. Only a tap on "Everyone" chooses everyone, never an empty choice."""
        self._to = (self._to or set()) ^ {seat} if seat else None
        self._show_readers()
        self._save_draft()

    def _show_readers(self) -> None:
        self._everyone.set_pressed(self._to is None)
        for seat, chip in self._chips.items():
            chip.set_pressed(seat in (self._to or ()))

    def _save(self, *, withhold: bool) -> None:
        self._finish(partial(self._session.campaign.journal.save_handout, withhold=withhold))

    def _hand_out(self) -> None:
        if self._to == set():
            self._session.refuse(Refusal("no-reader", "Choose who gets it first."))
        else:
            self._finish(self._session.campaign.journal.hand_out)

    def _finish(self, store: Callable[..., Post]) -> None:
        draft, replacing = self._draft, self._handout.id if self._handout else None
        given = self._session.seat.id, draft.title, draft.text, draft.to
        action = partial(store, *given, picture=draft.picture, replacing=replacing)
        if self._dialog.is_open and self._session.attempt(action):
            self._drop_draft()
            self._dialog.close()

    def _remove(self, handout: int) -> None:
        session = self._session
        if session.attempt(session.campaign.journal.remove_handout, session.seat.id, handout):
            self._dialog.close()
            toast(session.say(_("You can bring it back under “Removed handouts”.")))
