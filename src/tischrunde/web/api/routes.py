"""The routes. All are async, so they run on the pages' loop and never beside a page's write."""

from collections.abc import Iterable
from datetime import date
from itertools import dropwhile, islice
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.security import HTTPBearer

from tischrunde.campaign import Asked
from tischrunde.campaign.recap.markdown import as_markdown
from tischrunde.engine import Aim, Line, Offer
from tischrunde.hexes import Hex
from tischrunde.i18n import Language, Localizable, Refusal
from tischrunde.i18n.markdown import markdown_words
from tischrunde.tabletop.objects.handling import object_here
from tischrunde.tabletop.objects.offers import game_master_offers
from tischrunde.web.api import schemas
from tischrunde.web.api.middleware import Caller, identify

MAX_COORDINATE = 1000

router = APIRouter(
    dependencies=[Depends(HTTPBearer(description="A seat's token: the end of its table link."))],
    responses={"4XX": {"model": schemas.Refused, "description": "Refused. Nothing has changed."}},
    generate_unique_id_function=lambda route: route.name,
)


async def _current_caller(request: Request) -> Caller:
    return identify(request)


Who = Annotated[Caller, Depends(_current_caller)]
ObjectKey = Annotated[str | None, Query(alias="object", max_length=100)]
Coordinate = Annotated[int | None, Query(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


@router.get("/view", response_model=schemas.View)
async def view(who: Who, tables: bool = False) -> Response:
    """The world as this seat may know it. The rule tables are long, and come only on request."""
    campaign, seen = who.campaign, who.campaign.view(who.seat.id)
    frame = schemas.View(
        **_done(who).model_dump(),
        campaign=who.say(campaign.name),
        rules=campaign.ruleset.id,
        role=who.seat.role,
        plays=sorted(campaign.viewer(who.seat.id).figures),
        world={},
    )
    # The world is long and comes as JSON already. Parsing it to write it again doubles the cost.
    head = frame.model_dump_json(exclude={"world"}).removesuffix("}").encode()
    world = campaign.history.codec.write_world(seen, tables=tables)
    return Response(b'%b,"world":%b}' % (head, world), media_type="application/json")


@router.get("/pending")
async def pending(who: Who) -> schemas.Pending:
    """What the seat is asked, and whose move it is."""
    campaign, seat = who.campaign, who.seat.id
    move = campaign.corrections.last_move(seat)
    return schemas.Pending(
        **_done(who).model_dump(),
        requests=[_question(asked, who.say) for asked in campaign.asked(seat)],
        waiting_for=campaign.waiting_for(seat),
        take_back=move.id if move else None,
    )


@router.get("/offers")
async def table_offers(who: Who, key: ObjectKey = None) -> schemas.Offers:
    """What moves the whole fight on, or what the game master can do to an `object`."""
    campaign, seat = who.campaign, who.seat.id
    if key is not None:
        who.seat.require_game_master()
        return _offers(who, game_master_offers(campaign.view(seat), key))
    return _offers(who, campaign.ruleset.table_offers(campaign.view(seat), campaign.viewer(seat)))


@router.get("/figures/{figure}/offers")
async def figure_offers(
    who: Who,
    figure: str,
    q: Coordinate = None,
    r: Coordinate = None,
    facing: Annotated[int | None, Query(ge=0, le=5)] = None,
    key: ObjectKey = None,
) -> schemas.Offers:
    """What one of the seat's figures can do, the table's proposal first.

    q and r aim at a hex, and `object` at a door or another object on the map.
    """
    ruleset, seen = who.campaign.ruleset, who.campaign.view(who.seat.id)
    seen.figure(figure)
    if not who.seat.viewer.plays(figure):
        raise Refusal("forbidden", "You do not play that figure.")
    if (q is None) != (r is None):
        raise Refusal("malformed", "A hex needs both q and r.")
    aim, seen = Aim(None if q is None or r is None else Hex(q, r), facing, key), seen.around(figure)
    if key is not None:
        object_here(seen, key)
    return _offers(who, (*ruleset.offers(seen, figure, aim), *ruleset.quick_rolls(seen, figure)))


@router.get("/log")
async def log(
    who: Who, limit: Annotated[int, Query(ge=1, le=500)] = 50, before: str | None = None
) -> schemas.Log:
    """The log as this seat reads it. `before` is the id of the last entry of the previous page."""
    entries = who.campaign.chronicle(who.seat.id)
    if before is not None:
        entries = islice(dropwhile(lambda entry: entry.id != before, entries), 1, None)
    return schemas.Log(
        entries=[
            schemas.Entry(
                id=e.id, commit=e.commit, lines=[_line(line, who.say) for line in e.lines]
            )
            for e in islice(entries, limit)
        ]
    )


@router.get("/recap")
async def recap(who: Who, evening: date | None = None, shared: bool = False) -> schemas.Recap:
    """The story so far, or of one `evening`. With `shared`, only what all players know."""
    campaign, seat = who.campaign, who.seat.id
    story = await campaign.recap.story_during_play(seat, evening, shared=shared)
    markdown = as_markdown(story, who.say, markdown_words)
    return schemas.Recap(evenings=campaign.log.evenings(seat), markdown=markdown)


@router.post("/commands")
async def send_command(who: Who, order: schemas.Order) -> schemas.Done:
    """Play a command of the campaign's rule set."""
    command = who.campaign.history.codec.read_command(order.command)
    commit = who.campaign.submit(who.seat.id, command, command_id=order.id, moment=order.moment)
    return _done(who, commit)


@router.post("/requests/{request_id}")
async def answer(who: Who, request_id: str, reply: schemas.Reply | None = None) -> schemas.Done:
    """Answer one of the requests that /pending lists. Without a body the table rolls."""
    reply = reply or schemas.Reply()
    commit = who.campaign.answer(who.seat.id, request_id, reply.answer, command_id=reply.id)
    return _done(who, commit)


@router.post("/say")
async def say(who: Who, speech: schemas.Speech) -> schemas.Done:
    """Say something aloud. It appears in the log, and no undo takes it back."""
    who.campaign.journal.say(who.seat.id, speech.text, speech.figure)
    return _done(who)


@router.post("/undo")
async def undo(who: Who, once: schemas.Repeatable | None = None) -> schemas.Done:
    """The game master takes back the newest action, whoever played it."""
    who.campaign.undo(who.seat.id, command_id=once.id if once else None)
    return _done(who)


@router.post("/redo")
async def redo(who: Who, once: schemas.Repeatable | None = None) -> schemas.Done:
    """The game master brings back what was undone."""
    who.campaign.redo(who.seat.id, command_id=once.id if once else None)
    return _done(who)


@router.post("/take-back")
async def take_back(who: Who, slip: schemas.Slip) -> schemas.Done:
    """Take back the seat's own last move, and leave everyone else's."""
    who.campaign.corrections.take_back(who.seat.id, slip.commit)
    return _done(who)


def _done(who: Caller, commit: int | None = None) -> schemas.Done:
    return schemas.Done(
        commit=commit or who.campaign.history.head.id, moment=who.campaign.view(who.seat.id).moment
    )


def _localized(say: Language, text: Localizable | None) -> str | None:
    return None if text is None else say(text)


def _question(asked: Asked, say: Language) -> schemas.Question:
    prompt = asked.prompt
    return schemas.Question(
        id=asked.id,
        by=list(asked.by),
        own=asked.own,
        title=say(prompt.title),
        detail=_localized(say, prompt.detail),
        chance=None if prompt.chance is None else float(prompt.chance),
        dice=None if asked.dice is None else str(asked.dice),
        options=[schemas.Option(key=o.key, label=say(o.label)) for o in prompt.options],
    )


def _offers(who: Caller, offers: Iterable[Offer]) -> schemas.Offers:
    def to_schema(offer: Offer) -> schemas.Offer:
        refusal = offer.refusal
        return schemas.Offer(
            label=who.say(offer.label),
            detail=_localized(who.say, offer.detail),
            chance=None if offer.chance is None else float(offer.chance),
            refusal=schemas.Refused(code=refusal.code, text=who.say(refusal)) if refusal else None,
            command=who.campaign.history.codec.write(offer.command),
        )

    return schemas.Offers(**_done(who).model_dump(), offers=list(map(to_schema, offers)))


def _line(line: Line, say: Language) -> schemas.Line:
    throw = line.throw
    return schemas.Line(
        title=_localized(say, line.title),
        text=_localized(say, line.text),
        verdict=_localized(say, line.verdict),
        detail=_localized(say, line.detail),
        shown=throw.shown if throw else None,
        faces=list(throw.faces) if throw else [],
        real_dice=bool(throw and throw.real),
    )
