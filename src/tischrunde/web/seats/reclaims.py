"""The question to the game master when somebody asks for a lost seat."""

from collections.abc import Iterator
from functools import partial

from tischrunde.campaign.seats.reclaims import Reclaim
from tischrunde.i18n import Joined, _
from tischrunde.web.presence import present_seats
from tischrunde.web.questions import Question
from tischrunde.web.session import PageSession


def reclaim_questions(session: PageSession) -> Iterator[Question]:
    waiting = session.campaign.reclaims.waiting(session.seat.id)
    for reclaim in waiting:
        yield _question(session, reclaim, sum(other.lost == reclaim.lost for other in waiting))


def _question(session: PageSession, reclaim: Reclaim, askers: int) -> Question:
    campaign, seat = session.campaign, session.seat.id
    figures = campaign.view(seat).figures
    played = Joined(figures[key].name for key in campaign.seats[reclaim.lost].figures)
    connected = reclaim.lost in present_seats(campaign)
    gain = _(
        "The new device gets the seat of {names}, with its notes and whispers. "
        "The old link stops working.",
        names=played,
    )
    warnings = []
    if connected:
        warnings.append(_("The old seat is connected right now. Agreeing shuts that device out."))
    if askers > 1:
        warnings.append(_("{count} devices ask for this seat. Compare the number.", count=askers))
    return Question(
        key=reclaim.id,
        title=_("Somebody asks for {name} back", name=figures[reclaim.figure].name),
        wish=_("Their device shows the number {number}.", number=reclaim.number),
        detail=Joined((None if connected else _("The old seat is not connected."), gain), " "),
        warning=Joined(warnings, " ") if warnings else None,
        no=(_("Decline"), partial(session.attempt, campaign.reclaims.decline, seat, reclaim.id)),
        yes=(
            _("Give it back"),
            partial(session.attempt, campaign.reclaims.agree, seat, reclaim.id),
        ),
    )
