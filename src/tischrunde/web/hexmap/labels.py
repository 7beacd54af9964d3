"""The map's own words, for tooltips and screen readers."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from tischrunde.board import Terrain
from tischrunde.i18n import Language, _, in_context


@dataclass(frozen=True)
class MapLabels:
    name: str
    keys: str
    zoom_in: str
    zoom_out: str
    fit: str
    point: str
    column: str
    row: str
    reachable: str
    option: str
    terrain: Mapping[str, str] = field(hash=False)
    """By `Terrain.symbol`."""

    @classmethod
    def worded(cls, language: Language) -> MapLabels:
        return cls(
            name=language(in_context("map", "Map")),
            keys=language(_("Arrow keys: move · Enter: choose · N: next figure · + − 0: zoom")),
            zoom_in=language(_("Zoom in")),
            zoom_out=language(_("Zoom out")),
            fit=language(_("Show the whole map")),
            point=language(_("Point or measure: tap or drag, and everyone sees it")),
            column=language(in_context("map", "column")),
            row=language(in_context("map", "row")),
            reachable=language(in_context("map", "within reach")),
            option=language(in_context("map", "can be chosen")),
            terrain={terrain.symbol: terrain.localize(language) for terrain in Terrain},
        )
