"""A row that is unknown to the players reaches none of them, and a row's note never does."""

import random

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.play.secrecy.received import CHANNELS, holds
from tests.tabletop.game_master.finds import DAGGER, add_unknown, arm, dagger_of, unknown_copy
from tischrunde.campaign import character_files
from tischrunde.engine import PARTY, Aim, Order, evolve
from tischrunde.i18n import ENGLISH, Refusal
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.notes import SetNote


@pytest.fixture
def cursed(table):
    add_unknown(table.campaign)
    table.do(SetNote(DAGGER, "Plugh"))
    return table


def test_an_unknown_row_and_its_note_reach_only_the_game_master(cursed):
    cursed.do(ChangeRules((Change(f"{DAGGER}.price", "7", "8"),)))
    arm(cursed.campaign, cursed.foe)
    master = cursed.received(cursed.master)
    assert [channel for channel in CHANNELS if holds(master[channel], "Xyzzy")] == list(CHANNELS)
    assert holds(master["pages"], "Plugh") and holds(master["api"], "Plugh")
    cursed.assert_secret("Xyzzy", "Plugh", "The rules change")


def test_a_found_row_shows_everywhere_and_its_note_nowhere(cursed):
    cursed.do(Grant(cursed.friend, "xyzzy"))
    got = cursed.received(cursed.player)
    assert [channel for channel in CHANNELS if holds(got[channel], "Xyzzy")] == list(CHANNELS)
    assert not holds(got["pages"], "Buy Xyzzy")
    cursed.assert_secret("Plugh", seats=(cursed.other_player, cursed.television))


def test_what_a_merchant_shows_has_a_name_but_is_not_on_paper(cursed):
    cursed.do(cursed.campaign.history.codec.commands["add-stock"](cursed.foe, items=("xyzzy",)))
    got = cursed.received(cursed.player)
    assert {channel for channel in CHANNELS if holds(got[channel], "Xyzzy")} == {"pages", "api"}
    assert not holds("".join(got.values()), "Plugh")


def test_every_page_stands_when_all_built_in_wares_and_spells_are_unknown(table):
    tables = table.world.tables
    paths = [*tables.ware_paths.values(), *(f"spells.{key}" for key in tables.spells)]
    changes = [Change(f"{path}.unknown", False, True) for path in paths]
    for key, row in getattr(tables, "professions", {}).items():
        gear = {"weapons": [], "goods": [], "armour": None, "shield": None}
        before = row.model_dump(mode="json")
        changes += [Change(f"professions.{key}.{f}", before[f], gear[f]) for f in gear]
    table.do(ChangeRules(tuple(changes)))
    seen = table.campaign.view(table.player).tables
    assert 0 < len(seen.wares) < len(tables.wares)
    assert all(table.received(table.player, taps=3).values())


def test_a_character_file_learns_nothing_of_an_unknown_row(cursed):
    campaign = cursed.campaign
    cursed.do(Grant(cursed.hero, "xyzzy"))
    file = character_files.download(campaign, cursed.player, cursed.hero).content
    campaign.undo(cursed.master)

    def refusal(name):
        with pytest.raises(Refusal) as refused:
            character_files.upload(campaign, cursed.player, name.encode(), "hero.toml")
        return ENGLISH(refused.value)

    assert refusal(file).replace("Xyzzy", "Qwfpg") == refusal(file.replace("Xyzzy", "Qwfpg"))
    assert "Xyzzy" not in refusal(file.replace("Xyzzy", "Xyzzz"))
    uploaded = character_files.upload(campaign, cursed.master, file.encode(), "hero.toml")
    assert "xyzzy" in uploaded.character.items


def shown_to(campaign, seat):
    view, rules = campaign.view(seat), campaign.ruleset
    aims = [Aim(), *(Aim(figure.at) for figure in view.on_map)]
    own = [key for key in campaign.seats[seat].figures if view.fight]
    offers = [offer for key in own for aim in aims for offer in rules.offers(view, key, aim)]
    prompts = [asked.prompt for asked in campaign.asked(seat)]
    cards = [rules.card(view, key) for key in view.figures]
    world = campaign.history.codec.write_world(view, tables=False).decode()
    return " ".join([world, *worded(*offers, *prompts, *cards)])


def change_unsaved(campaign, figure, **values):
    world = campaign.world
    campaign.writer.runner.world = world.with_figure(evolve(world.figures[figure], **values))


@pytest.mark.parametrize("seed", range(2))
def test_enemies_fight_with_unknown_gear_and_magic_in_plain_sight(table, seed):
    """Nobody falls, fumbles or stays surrendered, so that nothing comes to lie open."""
    campaign, tables = table.campaign, table.world.tables
    harmful = next(key for key, spell in tables.spells.items() if spell.target == "enemy")
    rows = [
        unknown_copy(tables, dagger_of(tables), "Xyzzy blade"),
        unknown_copy(tables, tables.ware_paths[next(iter(tables.armour))], "Xyzzy coat"),
        unknown_copy(tables, f"spells.{harmful}", "Xyzzy bolt"),
    ]
    items, magic = {"xyzzy_blade": 1, "xyzzy_coat": 1}, {"spells": ("xyzzy_bolt",)}
    if table.rules == "kerr":
        orb = next(key for key, item in tables.magic_items.items() if item.kind == "orb")
        rows.append(unknown_copy(tables, f"magic_items.{orb}", "Xyzzy orb", spell="xyzzy_bolt"))
        dice = tables.rulings.three_dice.model_dump()
        rows.append(Change("rulings.three_dice", dice, dice | {"fumble": 19, "disaster": 19}))
        items, magic = items | {"xyzzy_orb": 1}, magic | {"shards": ("xyzzy_bolt",) * 3}
    table.do(ChangeRules(tuple(rows)))
    for figure in table.world.figures.values():
        asking = dict.fromkeys(figure.reactions, Order.ASK)
        change_unsaved(campaign, figure.id, health=999, max_health=999, orders=asking)
        if figure.side != PARTY:
            gear = {"weapon": "xyzzy_blade", "armour": "xyzzy_coat", "shield": None}
            change_unsaved(campaign, figure.id, items=items, **gear, **magic)
    table.do(campaign.ruleset.start_fight())
    player = RandomPlayer(campaign, random.Random(seed))
    for _ in range(80):
        player.step()
        for key in [key for key, figure in table.world.figures.items() if figure.surrendered]:
            change_unsaved(campaign, key, surrendered=False)
        assert not holds(shown_to(campaign, table.player), "Xyzzy")
    lines = [line for entry in campaign.chronicle(table.player) for line in entry.lines]
    log = " ".join(worded(*lines))
    assert not holds(log, "Xyzzy")
    assert "Unknown weapon" in log and "Unknown spell" in log
    told = (line for entry in campaign.chronicle(table.master) for line in entry.lines)
    named = " ".join(worded(*(line for line in told if line.event == "unknown-spell-used")))
    assert "Xyzzy bolt" in named or "Xyzzy orb" in named
