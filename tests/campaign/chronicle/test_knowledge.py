"""A player's view and log hold only what that player has seen, under either rules."""

import random

import pytest

from tests.play.random_play import RandomPlayer, worded
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.campaign.history import tree
from tischrunde.engine import FOES, Aim, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import RemoveFigure
from tischrunde.tabletop.free_rolls import RollDice
from tischrunde.tabletop.game_master.overrides import SetHidden, SetSecret
from tischrunde.tabletop.game_master.sides import NameSide
from tischrunde.tabletop.map.fog import PaintFog, SetFog
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import PrepareScene, ShowScene


class Game:
    """The ready skirmish with a player who has the whole party."""

    def __init__(self, rules):
        ruleset, self.rng = ruleset_named(rules), random.Random(1)
        opening = ruleset.skirmish(ruleset.load_tables())
        campaign = self.campaign = Campaign.create(None, ruleset, *opening, self.rng)
        self.master, self.player = campaign.seats.game_master.id, campaign.seating.join().id
        for figure in campaign.seating.free_characters(self.player):
            campaign.seating.claim(self.player, figure)
        self.enemies = [f.id for f in campaign.world.figures.values() if f.creature]
        used = {f.breed for f in campaign.world.figures.values()}
        self.breed = next(r for r in campaign.world.tables.creatures.values() if r.key not in used)

    def do(self, command):
        """Gives the figures that it adds."""
        before = self.campaign.world.figures
        self.campaign.submit(self.master, command)
        return [key for key in self.campaign.world.figures if key not in before]

    def send(self, kind, *values, **named):
        return self.do(self.campaign.history.codec.commands[kind](*values, **named))

    def add(self, count=1, **options):
        return self.send("add-creatures", self.breed.key, count, **options)

    def rename(self, figure, name):
        own = self.campaign.world.figures[figure]
        self.send("edit-figure", figure, evolve(own, name=Name(name, name)))

    def new_side(self, name):
        self.do(NameSide(name))
        return list(self.campaign.world.sides)[-1]

    def names(self, figures):
        """As the player sees them, with B for the breed."""
        seen = self.campaign.view(self.player).figures
        return [seen[f].name.en.replace(self.breed.name.en, "B") for f in figures if f in seen]

    def log(self, seat=None):
        entries = self.campaign.chronicle(seat or self.player)
        return " | ".join(worded(*(line for entry in entries for line in entry.lines)))

    def view(self):
        return self.campaign.history.codec.write_world(self.campaign.view(self.player)).decode()

    def restart(self):
        self.campaign = Campaign(self.campaign.store, self.rng)


@pytest.fixture(params=COMPLETE_RULE_SETS)
def game(request):
    return Game(request.param)


def test_a_side_of_hidden_figures_shows_nowhere_until_one_is_seen(game):
    campaign, side = game.campaign, game.new_side("Cultists")
    (lurker,) = game.add(side=side, hidden=True)
    game.do(campaign.ruleset.start_fight())
    master, had_its_turn = RandomPlayer(campaign, game.rng), False
    while campaign.world.fight.turn < 3:
        assert "Cultists" not in game.view() + game.log()
        assert f'"{side}"' not in game.view()
        had_its_turn |= campaign.world.fight.side == side
        view = campaign.view(game.player)
        assert "Cultists" not in "".join(worded(campaign.ruleset.status(view)))
        # A command chosen on the player's view is not stale, whichever side is to act.
        roll = RollDice("1d6", next(iter(view.figures)))
        campaign.submit(game.player, roll, moment=view.moment)
        if campaign.asked(game.master) or not campaign.ruleset.to_act(campaign.world):
            master.step()
        else:
            game.send("end-moves")
    assert had_its_turn
    assert "Cultists" in game.log(game.master)
    game.do(SetHidden(lurker, False))
    assert "Cultists" in game.view()
    assert "Cultists" not in game.log()


def test_the_initiative_shows_one_die_for_each_side_that_is_seen(game):
    game.add(side=game.new_side("Cultists"), hidden=True)
    game.do(game.campaign.ruleset.start_fight())
    while not game.campaign.world.fight.order:
        game.send("end-moves")
    for seat, dice in ((game.player, 2), (game.master, 3)):
        lines = (entry.lines[0] for entry in game.campaign.chronicle(seat))
        assert len(next(n for n in lines if n.event == "initiative-rolled").throw.faces) == dice


def test_a_side_that_is_renamed_out_of_sight_keeps_its_old_name_in_the_log(game):
    game.do(game.campaign.ruleset.start_fight())
    while not game.campaign.world.fight.order:
        game.send("end-moves")
    game.send("end-fight")
    for figure in game.enemies:
        game.do(SetHidden(figure, True))
    before = game.log()
    game.do(NameSide("Cultists", FOES))
    assert game.log() == before
    assert "Cultists" not in game.view()


def test_after_an_unseen_side_has_moved_the_party_is_not_offered_to_yield():
    game = Game("kerr")
    campaign, side = game.campaign, game.new_side("Cultists")
    game.add(side=side, hidden=True)
    game.send("give-initiative-bonus", side, 20)
    game.send("give-initiative-bonus", "party", 10)
    game.do(campaign.ruleset.start_fight())
    game.send("end-moves")
    view = campaign.view(game.player)
    offers = campaign.ruleset.offers(view, campaign.ruleset.to_act(view)[0], Aim())
    assert view.fight.order == ("party", FOES)
    assert "yield" not in [offer.command.kind for offer in offers if not offer.refusal]
    assert "Cultists" not in game.log()


@pytest.mark.parametrize("snapshots", [False, True])
def test_an_old_line_keeps_the_name_that_the_player_knew(game, snapshots, monkeypatch):
    monkeypatch.setattr(tree, "EVENTS_PER_SNAPSHOT", 1 if snapshots else 1000)
    stranger = game.enemies[0]
    game.rename(stranger, "Hooded man")
    game.do(RollDice("1d6", stranger))
    game.do(SetHidden(stranger, True))
    game.rename(stranger, "The mayor")
    game.restart()
    assert "Hooded man rolls" in game.log()
    assert "mayor" not in game.log()
    game.do(SetHidden(stranger, False))
    game.do(RemoveFigure(stranger))
    game.restart()
    assert "Hooded man rolls" in game.log()
    assert "The mayor appears" in game.log()
    assert "The mayor rolls" in game.log(game.master)


def test_values_that_are_made_known_out_of_sight_stay_out_of_old_lines(game):
    enemy = game.enemies[0]
    game.do(SetSecret(enemy, True))
    game.do(RollDice("3d6 vs 17", enemy))
    game.do(SetHidden(enemy, True))
    game.do(SetSecret(enemy, False))
    assert "against 17" in game.log(game.master)
    assert "against 17" not in game.log()


def test_the_first_scene_keeps_its_heading_when_it_is_rebuilt_out_of_sight(game):
    first = game.campaign.world.scene
    game.do(PrepareScene(Name("Dorf", "Village")))
    game.do(ShowScene(list(game.campaign.world.scenes)[-1]))
    game.do(PrepareScene(Name("Falle", "The trap"), scene=first.id))
    assert first.name.en in game.log()
    assert "The trap" not in game.log()


def test_creatures_under_fog_are_numbered_in_the_order_met(game):
    scene = game.campaign.world.shown
    game.do(SetFog(scene, on=True))
    added = game.add(3)
    places = [game.campaign.world.figures[key].at for key in added]
    met = []
    for index in (1, 2, 0):
        game.do(PaintFog(scene, (places[index],), covered=False))
        met.append(added[index])
        assert game.names(met) == ["B", "B 2", "B 3"][: len(met)]
    everyones = game.campaign.world.figures
    assert [everyones[key].name for key in met] == [
        game.campaign.view(game.player).figures[key].name for key in met
    ]


def test_a_number_betrays_no_hidden_creature_and_an_undo_puts_it_back(game):
    hidden = game.add(3, hidden=True)
    before = game.campaign.world
    assert game.names(game.add(2)) == ["B 1", "B 2"]
    game.do(SetHidden(hidden[0], False))
    assert game.names(hidden) == ["B 3"]
    assert f"{game.breed.name.en} 3 appears" in game.log()
    assert "order met" not in game.log()
    assert len({f.name for f in game.campaign.world.figures.values()}) == len(before.figures) + 2
    game.campaign.undo(game.master)
    game.campaign.undo(game.master)
    assert game.campaign.world == before


def test_a_creature_that_was_met_and_a_number_that_hides_nobody_keep_their_names(game):
    first, second = game.add(2)
    game.do(SetHidden(first, True))
    game.do(SetHidden(second, True))
    game.do(SetHidden(second, False))
    (agent,) = game.add(hidden=True)
    game.rename(agent, "Agent 7")
    game.do(SetHidden(agent, False))
    game.do(Place(agent, Hex.at(1, 1)))
    assert game.names([second, agent]) == ["B 2", "Agent 7"]
