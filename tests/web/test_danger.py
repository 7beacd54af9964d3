import pytest

from tischrunde.i18n import ENGLISH
from tischrunde.lab.fights.intervals import Share
from tischrunde.web.lab.danger import danger_level


@pytest.mark.parametrize(
    ("wins", "falls", "deaths", "title"),
    [
        (Share(295, 300), 0.1, 0.0, "Little danger"),
        (Share(5, 5), 0.0, 0.0, "Likely a win, but not without risk"),
        (Share(295, 300), 0.6, 0.0, "Likely a win, but not without risk"),
        (Share(295, 300), 0.1, 0.1, "Likely a win, but not without risk"),
        (Share(295, 300), 0.6, 0.3, "Likely a win, but it may well cost a life"),
        (Share(150, 300), 0.6, 0.0, "Dangerous: it could go either way"),
    ],
)
def test_the_all_clear_takes_sure_wins_and_few_falls(wins, falls, deaths, title):
    assert ENGLISH(danger_level(wins, falls, deaths)[0]) == title
