"""Random evenings on which the game master never stops building."""

from contextlib import suppress

import pytest

from tests.play.building import check_what_was_built, dig
from tests.play.evening import Evening
from tests.play.test_evenings import (
    EVENINGS,
    FIRST_SEED,
    check_places,
    check_secrets,
    check_undo_and_redo,
)
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.i18n import Refusal

STEPS = 60


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + max(1, EVENINGS // 3)))
@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_building_in_play_breaks_nothing_and_gives_nothing_away(rules, seed, tmp_path):
    evening, built = Evening(rules, seed, tmp_path / "evening"), 0
    try:
        for step in range(STEPS):
            with suppress(Refusal):
                dig(evening)
                built += 1
            evening.step()
            check_what_was_built(evening.world)
            check_places(evening.world)
            check_secrets(evening, step)
        check_undo_and_redo(evening, tmp_path / "copy")
    finally:
        evening.library.close()
    assert built >= STEPS / 4
