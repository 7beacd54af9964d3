"""The route of the table, and the frame around its tabs."""

from nicegui import ui

from tischrunde.campaign import Library
from tischrunde.web.address import Address
from tischrunde.web.kit import frame
from tischrunde.web.sitting import Sitting


def register(library: Library, address: Address) -> None:
    @ui.page("/t/{token}", reconnect_timeout=600)
    def table(token: str) -> None:
        from tischrunde.web.figures import character_choice, figures_tab

        found = library.seat(token)
        assert found
        sitting = Sitting(*found, address)
        frame(sitting.say(sitting.campaign.name), sitting.say)
        seated = sitting.seat.is_game_master or sitting.seat.figures
        (figures_tab if seated else character_choice)(sitting)
