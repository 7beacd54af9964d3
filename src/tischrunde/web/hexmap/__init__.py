"""The hex map. Python says what is on it; drawing, camera and gestures live in `browser/`.

The map fills its parent. The CSS variables `--map-inset-top` and `--map-inset-bottom` tell it how
much of that is covered by floating bars.
"""

from tischrunde.web.hexmap.element import HexMap
from tischrunde.web.hexmap.pieces import Backdrop, Lighting, Marker, Overlay, Scenery, Token
