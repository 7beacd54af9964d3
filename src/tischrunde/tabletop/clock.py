"""Points and spans of game time, in words."""

from dataclasses import dataclass

from tischrunde.i18n import Joined, Language, _

HOUR = 60
DAY = 24 * HOUR


@dataclass(frozen=True)
class Moment:
    clock: int

    def localize(self, language: Language) -> str:
        day, minutes = divmod(self.clock, DAY)
        time = f"{minutes // HOUR:02}:{minutes % HOUR:02}"
        return language(_("Day {day}, {time}", day=day + 1, time=time))


@dataclass(frozen=True)
class Span:
    minutes: int

    def localize(self, language: Language) -> str:
        days, hours, minutes = self.minutes // DAY, self.minutes % DAY // HOUR, self.minutes % HOUR
        parts = (
            (_("1 day") if days == 1 else _("{count} days", count=days)) if days else None,
            f"{hours}\u00a0h" if hours else None,
            f"{minutes}\u00a0min" if minutes or not self.minutes else None,
        )
        return language(Joined(parts, " "))


def midnights(clock: int, minutes: int) -> int:
    """The number of midnights in a span. Counted so, short spans add up like one long one."""
    return (clock + minutes) // DAY - clock // DAY
