"""A page's selected figure, shared by the table, the sheet, the shop and the chat."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from tischrunde.board import ObjectId
from tischrunde.campaign import Campaign, Seat
from tischrunde.engine import FigureId
from tischrunde.i18n import Refusal


class Selection:
    """The selected figure. It is saved with the seat, so it outlasts a reload and a restart."""

    def __init__(self, campaign: Campaign, seat: Seat) -> None:
        self.figure = self._saved = seat.selected
        """It may have left the table or the seat since."""
        self.object: ObjectId | None = None
        """The object that is tapped on the map. It is not saved."""
        self._campaign, self._seat = campaign, seat.id
        self._listeners: list[Callable[[], None]] = []

    def on_pick(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def pick(self, figure: FigureId | None) -> None:
        """Choose a figure, and tell the listeners."""
        self.set(figure)
        for listener in self._listeners:
            listener()

    def set(self, figure: FigureId | None, *, save: bool = True) -> None:
        """Choose a figure without telling the listeners."""
        self.figure = figure
        if save and figure != self._saved:
            # With a full disk the choice still holds for this page.
            with suppress(Refusal):
                self._campaign.seating.save_selection(self._seat, figure)
                self._saved = figure

    def choose_among(self, figures: Sequence[FigureId]) -> FigureId | None:
        """The selected figure if it is one of these, or else the first, which becomes selected.

        If nobody is selected, the first is returned and the selection stays empty.
        """
        if self.figure in figures:
            return self.figure
        if figures and self.figure is not None:
            self.pick(figures[0])
        return next(iter(figures), None)
