import json
from collections import Counter
from itertools import count
from random import Random

import icepool
import pytest

from tests.rulesets.alpha import arena as alpha
from tests.rulesets.kerr.arena import Arena, fighter, tables_with
from tischrunde.cli import run
from tischrunde.engine import Roll, Runner, evolve, settle
from tischrunde.i18n import Refusal
from tischrunde.lab.exact.duel import duel
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.combat.changing_weapons import PickUp
from tischrunde.rulesets.kerr.rules.combat.melee import Attack

KERR, ALPHA = ruleset_named("kerr"), ruleset_named("alpha")
TABLES = tables_with()


def kerr_duel(first, second, tables=TABLES):
    return duel(KERR, tables, fighter(tables, "A", **first), fighter(tables, "B", **second))


def swing(stance, dx, damage, protection):
    """The next stance and the loss dealt, written from the rule text alone."""

    def result(check, rolled):
        if stance == "armed" and check >= 17:
            return "dropped" if check == 17 else "bare", 0
        factor = {3: 3, 4: 2}.get(check, check <= max(5, min(15, dx)))
        return stance, min(3, max(0, max(0, rolled) * factor - protection))

    if stance == "dropped":
        return icepool.Die([("armed", 0)])
    return icepool.map(result, 3 @ icepool.d6, damage if stance == "armed" else icepool.d6 - 3)


def test_a_duel_with_fumbles_agrees_with_icepool():
    def turn(a, b, stance_a, stance_b):
        def after(a_first, own, other):
            left_a, left_b = max(0, a - other[1]), max(0, b - own[1])
            if not left_b and (a_first or left_a):
                return a if a_first else left_a, 0, "", ""
            if not left_a:
                return 0, left_b if a_first else b, "", ""
            return left_a, left_b, own[0], other[0]

        if not (a and b):
            return a, b, stance_a, stance_b
        blows = swing(stance_a, 12, icepool.d6 + 1, 2), swing(stance_b, 9, icepool.d6 - 2, 0)
        return icepool.map(after, icepool.coin(1, 2), *blows, star=False)

    end = icepool.Die([(2, 3, "armed", "armed")]).map(turn, star=True, repeat="inf")
    odds = kerr_duel(
        {"health": 2, "weapon": "rapier"},
        {"health": 3, "dx": 11, "weapon": "knife", "armour": "leather"},
    )
    for place in (0, 1):
        left = {state[place]: float(end.probability(state)) for state in end if state[place]}
        assert odds.remaining[place] == pytest.approx(left, abs=1e-12)
    assert sum(odds.wins) == pytest.approx(1, abs=1e-12)


def played(start, rng):
    """The winner, its strength and the turn, by the table's own procedures."""
    runner, ids, turn = Runner(start), map(str, count()), 1

    def respond(request):
        return request.dice.roll(rng) if isinstance(request, Roll) else request.options[0]

    runner.start(next(ids), KERR.start_fight())
    while True:
        settle(runner, KERR.due, respond, ids)
        world = runner.world
        if world.fight is None:
            (winner,) = (figure for figure in world.figures.values() if figure.up)
            return winner.id, winner.health, turn
        turn, own = world.fight.turn, KERR.to_act(world)[0]
        dropped = [thing.item for thing in world.scene.ground if thing.at == world.figures[own].at]
        command = PickUp(own, *dropped) if dropped else Attack(own, "b" if own == "A" else "A")
        runner.start(next(ids), command)


def test_a_duel_agrees_with_sampled_play():
    # With these thresholds weapons fall and break often enough to show in the sample.
    clumsy = TABLES.rulings.three_dice.model_copy(
        update={"failure": 13, "fumble": 13, "disaster": 16}
    )
    start = Arena(
        "A b",
        A={"st": 12, "weapon": "sword"},
        b={"st": 10, "dx": 13, "weapon": "rapier", "shield": "large_shield"},
        rulings={"forced_retreats": False, "three_dice": clumsy},
        start=False,
    ).world
    odds, rng = duel(KERR, start.tables, start.figures["A"], start.figures["b"]), Random(1)
    ends = [played(start, rng) for _ in range(1200)]
    left = [health for winner, health, _ in ends if winner == "A"]
    turns = Counter(turn for *_, turn in ends)
    assert len(left) / len(ends) == pytest.approx(odds.wins[0], abs=0.04)
    assert sum(left) / len(left) == pytest.approx(odds.mean_remaining(0), abs=0.45)
    assert sum(turns.elements()) / len(ends) == pytest.approx(odds.mean_turns, rel=0.08)
    for turn in range(1, 8):
        assert turns[turn] / len(ends) == pytest.approx(odds.turns[turn], abs=0.03)


def test_an_alpha_duel_to_the_first_wound_is_a_geometric_series():
    tables = alpha.tables_with()
    own = ALPHA.creature(tables, next(iter(tables.creatures)))
    plain = {"health": 1, "weapon": "sword", "shield": None, "natural_armour": 0}
    plain |= {"natural_bonus": 0, "character_class": None}
    odds = duel(
        ALPHA, tables, evolve(own, **plain, armour="leather"), evolve(own, **plain, armour=None)
    )
    hit, hit_back = 9 / 20, 7 / 20
    ends = 1 - (1 - hit) * (1 - hit_back)
    assert odds.wins[0] == pytest.approx(hit * (1 - hit_back / 2) / ends)
    assert (odds.turns[1], odds.mean_turns) == pytest.approx((ends, 1 / ends))


def test_equals_come_out_even_and_broken_weapons_can_end_in_a_stalemate():
    knight = {"weapon": "sword", "armour": "fine_plate", "shield": "tower_shield"}
    odds = kerr_duel(knight, knight)
    assert odds.wins[0] == pytest.approx(odds.wins[1])
    assert 0.01 < odds.stalemate < 0.5
    assert sum(odds.wins) + odds.stalemate == pytest.approx(1, abs=1e-12)
    assert sum(odds.turns.values()) + odds.longer == pytest.approx(sum(odds.wins))


def test_two_who_cannot_hurt_each_other_stand_for_ever():
    odds = kerr_duel({"natural_protection": 9}, {"natural_protection": 9})
    assert (odds.wins, odds.stalemate, odds.mean_turns, odds.turns) == ((0, 0), 1, None, {})


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ({"weapon": "bow"}, "not-for-melee"),
        ({"weapon": "axe", "st": 9}, "too-weak"),
        ({"weapon": "axe", "st": 999}, "too-tough"),
    ],
)
def test_what_cannot_duel_is_refused(values, code):
    with pytest.raises(Refusal) as refused:
        kerr_duel({"weapon": "sword"}, values)
    assert refused.value.code == code


def test_the_command_names_house_rules_and_writes_csv(tmp_path, capsys):
    rules, sheet = tmp_path / "rules.toml", tmp_path / "duel.csv"
    rules.write_text('rules = "kerr"\n[weapons.Messer]\ndamage = "1W6"', encoding="utf-8")
    line = ["duel", "Ghul", "Ghul", "--lang", "en", "--house-rules", str(rules)]
    assert run([*line, "--json", "--csv", str(sheet)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["wins"] == pytest.approx([0.5, 0.5])
    assert result["rulings"]["weapons.knife.damage"] == {"value": "1d6", "layer": "house"}
    assert "wins_a,,0.5" in sheet.read_text(encoding="utf-8-sig")
    assert run(line) == 0
    assert "Ghoul wins 50%" in capsys.readouterr().out
