"""A restore takes the game back, and never gives an id out again."""

import sqlite3
from contextlib import closing

import pytest

from tischrunde.campaign import Library
from tischrunde.engine.bots import Temper
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.figures.roster import AddCharacter
from tischrunde.tabletop.game_master.sides import NameSide


class Evening:
    """A skirmish with one backup, and a player who has joined since."""

    def __init__(self, folder, rules):
        self.library = Library(folder)
        self.path = self.library.start_skirmish(ruleset_named(rules)).store.path
        self.key = self.path.stem
        self.library.back_up(self.key)
        (self.early,) = self.library.backups(self.key)
        self.master, self.player = (
            self.campaign.seats.game_master.id,
            self.campaign.seating.join().id,
        )

    @property
    def campaign(self):
        return self.library.campaigns[self.key]

    @property
    def played(self):
        return self.campaign.seats[self.player].figures

    def build(self, seat):
        figures = self.campaign.world.figures.values()
        self.campaign.submit(seat, AddCharacter(next(f for f in figures if not f.creature)))
        return list(self.campaign.world.figures)[-1]

    def play(self):
        """Gives the ids of a new figure, its commit and a message."""
        figure, said = self.build(self.master), self.campaign.journal.say(self.master, "Hello")
        return [("figure", figure), ("commit", self.campaign.history.head.id), ("post", said.id)]

    def restore(self, backup=None):
        self.library.restore(self.key, backup or self.early)

    def before_restore(self):
        return next(backup for backup in self.library.backups(self.key) if backup.before_restore)

    def restart(self, meanwhile=lambda: None):
        self.library.close()
        meanwhile()
        self.library = Library(self.library.folder)

    def restore_as_format_1_did(self):
        def drop_commits():
            with closing(sqlite3.connect(self.path)) as db, db:
                db.execute("DELETE FROM commits WHERE id > 1")

        self.restart(drop_commits)


@pytest.fixture(params=["kerr", "alpha"])
def evening(tmp_path, request):
    evening = Evening(tmp_path, request.param)
    yield evening
    evening.library.close()


def test_a_seat_whose_figure_is_gone_has_none_until_the_figure_returns(evening):
    own = evening.build(evening.player)
    evening.restore()
    strangers = evening.build(evening.master)
    assert evening.played == ()
    assert not evening.campaign.seats[evening.player].viewer.plays(strangers)

    evening.campaign.seating.set_preferences(evening.player, language="de")
    evening.restart()
    evening.restore(evening.before_restore())
    assert evening.played == (own,)


def test_a_character_that_is_taken_back_leaves_its_seat_until_it_is_brought_back(evening):
    own = evening.build(evening.player)
    evening.campaign.undo(evening.master)
    assert evening.played == ()
    evening.campaign.redo(evening.master)
    assert evening.played == (own,)


def test_no_id_is_given_twice_whatever_is_restored(evening):
    used = evening.play()
    for choose in (lambda: evening.early, lambda: evening.early, evening.before_restore):
        evening.restore(choose())
        used += evening.play()
    for _ in range(2):
        evening.restart(lambda: evening.path.write_bytes(b"scrambled"))
        evening.restore()
        used += evening.play()
    assert len(set(used)) == len(used)


def test_bots_do_not_take_over_what_is_made_after_a_restore(evening):
    def make_figure_and_side():
        figure = evening.build(evening.master)
        evening.campaign.submit(evening.master, NameSide("Guards"))
        return figure, list(evening.campaign.world.sides)[-1]

    figure, side = make_figure_and_side()
    evening.campaign.bots.assign_figure(evening.master, figure, Temper.BOLD)
    evening.campaign.bots.assign_side(evening.master, side, Temper.BOLD)
    evening.restore()
    figure, side = make_figure_and_side()
    assert evening.campaign.bots.temper_of(figure) is None
    assert side not in evening.campaign.bots.assignments.sides
    assert evening.campaign.bots.assignments.paused


def test_a_seat_that_an_earlier_release_left_with_a_future_id_gets_no_stranger(evening):
    own = evening.build(evening.player)
    evening.library.back_up(evening.key)
    with_character = evening.library.backups(evening.key)[0]
    evening.restore_as_format_1_did()
    evening.build(evening.master)
    assert evening.played == ()
    evening.restore(with_character)
    assert evening.played == (own,)


def test_a_backup_in_which_the_seats_id_names_another_figure_is_not_the_seats(evening):
    evening.build(evening.master)
    evening.library.back_up(evening.key)
    with_stranger = evening.library.backups(evening.key)[0]
    evening.restore_as_format_1_did()
    evening.build(evening.player)
    evening.restore(with_stranger)
    assert evening.played == ()


def test_an_open_roll_and_a_step_back_outlast_a_restore(evening):
    campaign, master = evening.campaign, evening.master
    campaign.seating.set_preferences(master, real_dice=True)
    hero = campaign.seating.free_characters(evening.player)[0]
    campaign.submit(master, campaign.ruleset.quick_rolls(campaign.world, hero)[0].command)
    built, (asked,) = evening.build(master), campaign.asked(master)
    campaign.undo(master)
    evening.library.back_up(evening.key)
    evening.restore(evening.library.backups(evening.key)[0])
    evening.campaign.redo(master)
    assert built in evening.campaign.world.figures
    assert evening.campaign.asked(master) == [asked]


def test_drafts_stay_through_a_restore_and_go_with_their_seat(evening):
    def drafts():
        return evening.campaign.store.execute("SELECT * FROM drafts").fetchall()

    draft = (evening.player, "character", "{}")
    with evening.campaign.store.transaction():
        evening.campaign.store.execute("INSERT INTO drafts VALUES (?, ?, ?)", *draft)
    evening.restore()
    assert drafts() == [draft]
    evening.campaign.seating.withdraw(evening.master, evening.player)
    assert drafts() == []


def test_a_players_notes_stay_through_a_restore(evening):
    evening.campaign.journal.write_notes(evening.player, "The miller lies.")
    evening.restore()
    assert evening.campaign.journal.notes(evening.player) == "The miller lies."


def test_looking_for_the_right_backup_deletes_none(evening):
    for _ in range(5):
        evening.play()
        evening.library.back_up(evening.key)
    six = evening.library.backups(evening.key)
    evening.play()
    present = evening.campaign.world
    for backup in (*six, *six):
        evening.restore(backup)
        evening.restart()
    evening.library.close()
    left = evening.library.backups(evening.key)
    assert [backup for backup in left if backup in six] == six
    assert len(six) == 6

    evening.restart()
    evening.restore([backup for backup in left if backup.before_restore][-1])
    assert evening.campaign.world == present
