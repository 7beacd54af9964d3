"""Worlds, commands, events and requests, and the code that runs them. It knows no rule."""

from tischrunde.engine.copying import evolve
from tischrunde.engine.display import Card, Line, Option, Prompt, Reader, Status, Tone
from tischrunde.engine.drivers import outcomes, settle
from tischrunde.engine.figure import (
    FOES,
    PARTY,
    Attitude,
    Condition,
    Figure,
    FigureId,
    Order,
    SceneId,
    SideId,
)
from tischrunde.engine.offers import Aim, Offer
from tischrunde.engine.records import (
    Command,
    Event,
    FigureCommand,
    FigureEvent,
    Game,
    PrivateFigureEvent,
    Waivable,
)
from tischrunde.engine.requests import (
    All,
    Answer,
    Choice,
    Each,
    Request,
    Roll,
    choose,
    roll,
    roll_if,
)
from tischrunde.engine.ruleset import RuleSet
from tischrunde.engine.runner import Pending, Runner, Step
from tischrunde.engine.scene import Lying, Scene
from tischrunde.engine.stall import Stall, Stocked
from tischrunde.engine.thing import Pile, Thing, ThingId
from tischrunde.engine.validation import check_known, check_name, check_range
from tischrunde.engine.world import GAME_MASTER, ONLOOKER, Fight, Viewer, World
