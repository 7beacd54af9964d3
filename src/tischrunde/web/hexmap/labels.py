"""The map's translated labels, for tooltips and screen readers."""

from tischrunde.board import Terrain
from tischrunde.i18n import Language, _, in_context


def map_labels(say: Language) -> dict[str, object]:
    return {
        "name": say(in_context("map", "Map")),
        "keys": say(
            _("Arrow keys: move · Enter: choose · N: next figure · O: next object · + − 0: zoom")
        ),
        "zoom_in": say(_("Zoom in")),
        "zoom_out": say(_("Zoom out")),
        "fit": say(_("Show the whole map")),
        "point": say(_("Point or measure: tap or drag, and everyone sees it")),
        "column": say(in_context("map", "column")),
        "row": say(in_context("map", "row")),
        "reachable": say(in_context("map", "within reach")),
        "option": say(in_context("map", "can be chosen")),
        "terrain": {terrain.symbol: terrain.localize(say) for terrain in Terrain},
    }
