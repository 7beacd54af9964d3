"""How dangerous a fight is, in words, from its simulation."""

from tischrunde.i18n import Language, Localizable, Percent, _
from tischrunde.lab.fights.intervals import Share
from tischrunde.lab.fights.reports import describe_left_out, describe_morale
from tischrunde.lab.fights.simulation import FigureResult, Simulation
from tischrunde.web.lab.results import verdict

NOTABLE_DEATHS = 0.05
GRAVE_DEATHS = 0.25
NOTABLE_FALLS = 0.25


def danger_verdict(say: Language, result: Simulation, extent: Localizable) -> None:
    side, wins = result.scenario.party, result.party_wins
    figure_results = [fate for fate in result.figure_results if fate.figure.side == side]
    worst = max(figure_results, key=lambda fate: (fate.dies.count, fate.falls.count))
    title, tone = danger_level(
        wins, max(fate.falls.chance for fate in figure_results), worst.dies.chance
    )
    odds = _(
        "Played by bots, “{side}” wins {chance} of the fights.",
        side=result.scenario.party_name,
        chance=Percent(wins.chance),
    )
    unfinished = None
    if 2 * result.unfinished > result.fights:
        title, tone = _("Hard to say: most fights did not end"), ""
        unfinished = _(
            "In {chance} nobody won, as when the sides cannot get at each other.",
            chance=Percent(result.unfinished / result.fights),
        )
    risk = _risk(worst) if worst.falls.count else None
    notes = describe_morale(result.scenario), describe_left_out(result.scenario)
    verdict(say, title, odds, unfinished, risk, *notes, extent, tone=tone)


def _risk(fate: FigureResult) -> Localizable:
    name, falls = fate.figure, Percent(fate.falls.chance)
    if not fate.dies.count:  # Under some rules nobody can die, so "0 %" would be false comfort.
        return _("{name} is most at risk: falls in {falls} of them.", name=name, falls=falls)
    return _(
        "{name} is most at risk: falls in {falls} of them, and dies in {dies}.",
        name=name,
        falls=falls,
        dies=Percent(fate.dies.chance),
    )


def danger_level(share: Share, falls: float, deaths: float) -> tuple[Localizable, str]:
    """A title and a tone. The safest needs a high lower bound, which luck alone cannot give."""
    wins = share.chance
    if share.low >= 0.85 and falls < NOTABLE_FALLS and deaths < NOTABLE_DEATHS:
        return _("Little danger"), "good"
    if wins >= 0.65 and deaths >= GRAVE_DEATHS:
        return _("Likely a win, but it may well cost a life"), "bad"
    if wins >= 0.65:
        return _("Likely a win, but not without risk"), "critical"
    if wins >= 0.35:
        return _("Dangerous: it could go either way"), "critical"
    if wins >= 0.1:
        return _("Very dangerous: likely a defeat"), "bad"
    return _("Next to hopeless"), "bad"
