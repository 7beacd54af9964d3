"""Freezes today's format: `uv run python -m tests.released.freeze`. See docs/formats.md."""

import argparse
import lzma
import random
import shutil
import tempfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.released import interfaces, shapes
from tests.released.adventures import freeze_adventures
from tests.released.dungeon import Visit
from tests.released.facts import TORCH, campaign_facts, figure_facts, todays_folder, write_json
from tests.released.long_game import LongGame
from tests.released.own_rules import OwnRules
from tests.released.release import how_to_freeze, is_released
from tischrunde.campaign import Campaign
from tischrunde.campaign.chronicle.remarks import can_be_marked
from tischrunde.campaign.history.follow_up import apply_as_step
from tischrunde.campaign.pictures import uploads
from tischrunde.campaign.storage.archive import write_archive
from tischrunde.dice import Throw
from tischrunde.engine.bots import Temper
from tischrunde.engine.bots.morale import Morale
from tischrunde.engine.world import KeptThrow
from tischrunde.i18n import GERMAN, Name
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.rulebook.files.house_file import house_rules_toml
from tischrunde.rulebook.tables.changes import Change
from tischrunde.tabletop.figures.roster import SetHealth
from tischrunde.tabletop.game_master.found_rows import UnknownSpellUsed
from tischrunde.tabletop.game_master.house_rules import ChangeRules
from tischrunde.tabletop.game_master.overrides import SetHidden
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.kept_throws import ThrowsKept
from tischrunde.tabletop.map.pictures import TOKEN, SetPortrait
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene
from tischrunde.tabletop.map.sending import SendFigures

LAST_EVENING = {"event mended", "event renumbered", "event throws-kept"}
UNUSED = {"alpha": {"event dropped", "event picked-up", "event refitted", "event manoeuvre-lapsed"}}
"""Shared events that a rule set never brings about. Another one's campaign holds them."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--force", action="store_true", help="replace a format that is unreleased")
    target = todays_folder()
    if (not parser.parse_args().force or is_released()) and target.exists():
        raise SystemExit(f"{target} exists. {how_to_freeze()}")
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / target.name).mkdir()
        for rules in RULE_SETS:
            freeze(ruleset_named(rules), folder, Path(scratch) / rules)
            freeze_adventures(rules, folder)
        write_json(folder / "shapes.json", shapes.today(folder))
        write_json(folder / "interfaces.json", interfaces.today())
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(folder, target)
    print(f"Wrote {target}")


def freeze(ruleset, folder, file):
    rules, rng, built_in = ruleset.id, random.Random(1), ruleset.load_tables()
    campaign = Campaign.create(None, ruleset, *ruleset.skirmish(built_in), rng)
    _crowd_a_closet(campaign)
    _part_and_find_a_secret(campaign)
    _lay_a_battlefield(campaign)
    Visit(campaign, rng).play()
    OwnRules(campaign, rng).play()
    game = LongGame(campaign, rng, later={*LAST_EVENING, *UNUSED.get(rules, ())})
    game.play()
    game.calm()
    game.recast(game.cast)
    game.snapshot()
    hero = game.cast[0]
    _last_evening(campaign, hero.id)

    campaign.store.execute("VACUUM")
    campaign.store.copy_to(file)
    (folder / f"{rules}.tischrunde.xz").write_bytes(lzma.compress(file.read_bytes()))
    write_archive(file, folder / f"{rules}.zip")
    tables = campaign.world.tables
    texts = {
        "character": ruleset.write_character(hero, built_in),
        "house-rules": house_rules_toml(tables, built_in, rules, GERMAN),
    }
    for name, text in texts.items():
        (folder / f"{rules}-{name}.toml").write_text(text, encoding="utf-8", newline="\n")
    character = figure_facts(replace(hero, at=None))
    write_json(
        folder / f"{rules}.json", {"campaign": campaign_facts(campaign), "character": character}
    )


def _crowd_a_closet(campaign):
    """Show a scene with too little room for the party, and go back."""
    master, first = campaign.seats.game_master.id, campaign.world.shown
    campaign.submit(master, PrepareScene(Name("Kammer", "Closet"), size=(1, 1)))
    campaign.submit(master, ShowScene(list(campaign.world.scenes)[-1]))
    campaign.submit(master, ShowScene(first))


def _part_and_find_a_secret(campaign):
    """One goes into the closet, is spoken to and finds an unknown ware. Then all meet again."""
    master, world = campaign.seats.game_master.id, campaign.world
    finder, closet = world.party_with()[0].id, list(world.scenes)[-1]
    held = {item for figure in world.figures.values() for item in figure.items}
    ware = [key for key in world.tables.weapons if key not in held][-1]
    campaign.submit(master, ChangeRules((Change(f"weapons.{ware}.unknown", False, True),)))
    campaign.submit(master, SendFigures((finder,), closet, spotlight=True))
    campaign.journal.say(master, "Es ist dunkel.")
    campaign.submit(master, Grant(finder, ware))
    _apply(campaign, UnknownSpellUsed(finder, Name("Fluch", "Curse")))
    campaign.submit(master, ShowScene(world.shown))


def _lay_a_battlefield(campaign):
    """Give a scene a plain map, put it away, and go back."""
    master, first = campaign.seats.game_master.id, campaign.world.shown
    campaign.submit(master, PrepareScene(Name("Dorf", "Village")))
    campaign.submit(master, ShowScene(list(campaign.world.scenes)[-1]))
    for kind in ("come-to-blows", "clear-battlefield"):
        campaign.submit(master, campaign.history.codec.commands[kind]())
    campaign.submit(master, ShowScene(first))


def _apply(campaign, event):
    campaign.writer.commit(
        None, lambda action: [apply_as_step(campaign.writer.runner, event, iter([action]))]
    )


def _last_evening(campaign, hero):
    """All that is no command, and an end in mid-fight with an undo and an open roll."""
    master, player = campaign.seats.game_master.id, campaign.seating.join().id
    campaign.seating.screen(master)
    campaign.seating.hand_over(master, hero, player)
    campaign.seating.set_preferences(player, language="de", real_dice=True)
    price = campaign.world.tables.model_dump(mode="json")["goods"]["torch"]["price"]
    campaign.submit(master, ChangeRules((Change(TORCH, price, "12.5"),)))

    Image.new("RGB", (8, 8), "teal").save(drawn := BytesIO(), "PNG")
    uploads.save_picture(campaign, upload := uploads.prepare(drawn.getvalue(), TOKEN))
    campaign.submit(player, SetPortrait(hero, upload.id))
    campaign.journal.hand_out(master, "Der Brief", "Kommt zur Mühle.", [player], picture=upload.id)
    campaign.journal.say(player, "Grüße 🎲")
    campaign.journal.whisper(master, player, "Du hörst Schritte.")
    marked = next(filter(can_be_marked, campaign.chronicle(player)))
    campaign.remarks.add(player, campaign.remarks.quote(player, marked), "Das war zu leicht.")
    campaign.journal.write_notes(player, "Dem Müller nicht trauen.")
    campaign.petitions.tell(hero, "Jonglieren", allowed=False)

    def ask_for_a_roll():
        offers = campaign.ruleset.quick_rolls(campaign.view(player), hero)
        campaign.submit(player, offers[0].command)
        return campaign.asked(player)[0]

    asked = ask_for_a_roll()
    low, other = asked.dice.outcomes[:2]
    campaign.corrections.correct(player, campaign.answer(player, asked.id, low), other)
    breed = next(iter(campaign.world.tables.creatures))
    campaign.submit(master, campaign.history.codec.commands["add-creatures"](breed, 2, hidden=True))
    campaign.submit(master, SetHidden(list(campaign.world.figures)[-1], False))
    campaign.submit(master, campaign.ruleset.start_fight())
    _apply(campaign, ThrowsKept((KeptThrow(2, "InitiativeRoll foes 1d6", Throw(4, (4,))),)))
    ask_for_a_roll()
    campaign.submit(master, SetHealth(hero, 1))
    campaign.undo(master)
    campaign.bots.assign_side(master, "foes", Temper.BOLD)
    campaign.bots.set_morale(master, "foes", Morale.HIGH)
    campaign.bots.set_fearless(master, list(campaign.world.figures)[-1], True)
    with campaign.store.transaction():  # Nobody should take them for real secrets.
        campaign.store.put_setting("invitation", "frozen-invitation")
        for number, seat in enumerate(campaign.seats):
            campaign.seats.write(replace(seat, token=f"frozen-{number}"))


if __name__ == "__main__":
    main()
