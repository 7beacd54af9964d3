"""The state of a game, and each seat's view of it."""

from tischrunde.engine.world.fight import Fight, KeptThrow, ProposedDeed, no_fight
from tischrunde.engine.world.views import GAME_MASTER, ONLOOKER, Viewer, W, World
