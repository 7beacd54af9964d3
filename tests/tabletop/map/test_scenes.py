"""Scenes, fog and pictures, as the game master and a player meet them under either rules."""

import random
from io import BytesIO

import pytest
from PIL import Image

from tischrunde.board import Picture, Terrain
from tischrunde.campaign import Campaign
from tischrunde.campaign.pictures import uploads
from tischrunde.engine import PARTY, evolve
from tischrunde.hexes import Hex
from tischrunde.i18n import Name, Refusal
from tischrunde.registry import ruleset_named
from tischrunde.rulesets.kerr.rules.combat.actions import Run
from tischrunde.rulesets.kerr.rules.combat.turn import EndMoves
from tischrunde.tabletop.figures.absence import ComeBack, SitOut
from tischrunde.tabletop.figures.roster import SetHealth, WriteStory
from tischrunde.tabletop.map.fog import PaintFog, SetFog
from tischrunde.tabletop.map.pictures import SCENE, TOKEN, SetPortrait, SetScenePicture
from tischrunde.tabletop.map.placement import Place
from tischrunde.tabletop.map.scenes import (
    CopyScene,
    DeleteScene,
    Paint,
    PrepareScene,
    SetEntrance,
    ShowScene,
    Station,
)
from tischrunde.web.improvising.figure_choices import active_party

CRYPT = Name("Gruft", "Crypt")
LAIR = Hex.at(9, 1)


class Table:
    """The skirmish, and a prepared crypt in which a creature waits behind a wall."""

    def __init__(self, rules):
        ruleset = ruleset_named(rules)
        tables = ruleset.load_tables()
        self.campaign = Campaign.create(None, ruleset, *ruleset.skirmish(tables), random.Random(1))
        self.master, self.player = (
            self.campaign.seats.game_master.id,
            self.campaign.seating.join().id,
        )
        self.hero, self.friend, *_ = (f.id for f in self.world.on_map if f.side == PARTY)
        self.campaign.seating.claim(self.player, self.hero)
        self.first = self.world.shown
        self.do(PrepareScene(CRYPT, size=(12, 8)))
        self.crypt = list(self.world.scenes)[-1]
        self.do(Paint(self.crypt, tuple(Hex.at(6, row) for row in range(7)), Terrain.WALL))
        self.do(Station(self.crypt, LAIR, ruleset.creature(tables, next(iter(tables.creatures)))))
        self.foe = list(self.world.figures)[-1]
        self.do(SetEntrance(self.crypt, Hex.at(1, 1)))

    @property
    def world(self):
        return self.campaign.world

    @property
    def view(self):
        return self.campaign.view(self.player)

    def do(self, *commands):
        for command in commands:
            self.campaign.submit(self.master, command)

    def refusal(self, command, seat=None):
        with pytest.raises(Refusal) as refused:
            self.campaign.submit(seat or self.master, command)
        return refused.value.code

    def start_fight(self):
        viewer = self.campaign.viewer(self.master)
        self.do(self.campaign.ruleset.table_offers(self.world, viewer)[0].command)


@pytest.fixture(params=["kerr", "alpha"])
def table(request):
    return Table(request.param)


def encoded(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def test_a_figure_sits_out_and_comes_back_in_a_scene_without_a_map(table):
    table.do(PrepareScene(Name("Schenke", "Tavern")))
    table.do(ShowScene(list(table.campaign.world.scenes)[-1]))
    everyone = active_party(table.campaign.world)
    table.do(SitOut(table.friend))
    assert set(everyone) - set(active_party(table.campaign.world)) == {table.friend}
    table.do(ComeBack(table.friend))
    assert active_party(table.campaign.world) == everyone
    assert ComeBack(table.friend).refusal(table.campaign.world).code == "on-map"


def test_an_upright_token_picture_keeps_its_head():
    figure = Image.new("RGB", (300, 600), "blue")
    figure.paste("red", (0, 0, 300, 120))
    token = Image.open(BytesIO(uploads.prepare(encoded(figure), TOKEN).data)).convert("RGB")
    red, _green, blue = token.getpixel((128, 60))
    assert red > 200 > blue


def test_a_scene_is_unseen_until_shown_and_then_the_party_is_there(table):
    assert list(table.view.scenes) == [table.first]
    assert table.foe not in table.view.figures
    table.do(SitOut(table.friend), ShowScene(table.crypt))
    assert list(table.view.scenes) == [table.crypt]
    assert table.view.figures[table.hero].at == Hex.at(1, 1)
    assert table.view.figures[table.friend].at is None
    assert [f.id for f in table.view.figures.values() if f.side != PARTY] == [table.foe]


def test_the_party_comes_through_a_scene_without_a_map(table):
    table.do(PrepareScene(Name("Weg", "Road")))
    table.do(ShowScene(list(table.world.scenes)[-1]))
    assert table.world.on_map == ()
    table.do(ShowScene(table.crypt))
    assert table.world.figures[table.hero] in table.world.on_map


def test_a_fight_keeps_its_scene_but_figures_can_be_dragged(table):
    table.start_fight()
    assert table.refusal(ShowScene(table.crypt)) == "fighting"
    board, taken = table.world.board, table.world.standing
    free = next(h for h in board.hexes if board.terrain(h) is Terrain.OPEN and h not in taken)
    assert table.refusal(Place(table.hero, free), table.player)
    table.do(Place(table.hero, free))
    assert table.world.figures[table.hero].at == free


def test_creatures_are_copied_and_deleted_with_their_scene_and_the_log_still_reads(table):
    table.do(CopyScene(table.crypt), ShowScene(table.crypt))
    copy = list(table.world.scenes)[-1]
    assert table.refusal(DeleteScene(table.crypt)) == "scene-shown"
    table.do(ShowScene(copy), DeleteScene(table.crypt), DeleteScene(table.first))
    assert [f.at for f in table.world.figures.values() if f.side != PARTY] == [LAIR]
    assert CRYPT in [entry.lines[0].title for entry in table.campaign.chronicle(table.player)]


def test_sizes_that_cannot_be(table):
    assert table.refusal(PrepareScene(CRYPT, size=(201, 200))) == "board_size"
    assert table.refusal(PrepareScene(CRYPT, size=(5, 5), scene=table.crypt)) == "beyond-the-edge"
    assert table.refusal(Paint(table.crypt, (Hex(-1, 0),), Terrain.WALL)) == "off-board"


def test_fog_keeps_terrain_figures_and_their_log_from_players(table):
    table.do(SetFog(table.crypt, True, 12), ShowScene(table.crypt))
    assert table.view.board.terrain(Hex.at(6, 1)) is Terrain.WALL
    assert table.view.board.terrain(LAIR) is Terrain.UNKNOWN
    assert table.foe not in table.view.figures
    before = list(table.campaign.chronicle(table.player))
    table.do(SetHealth(table.foe, 1))
    assert list(table.campaign.chronicle(table.player)) == before
    table.do(PaintFog(table.crypt, (LAIR,), covered=False))
    assert table.foe in table.view.figures


def test_undo_brings_back_fog_and_place(table):
    table.do(SetFog(table.crypt, True, 12), ShowScene(table.crypt))
    before = table.view
    table.do(Place(table.hero, Hex.at(7, 7)))
    assert table.foe in table.view.figures
    table.campaign.undo(table.master)
    assert table.view == before


def test_players_get_neither_the_bestiary_nor_the_stories_of_others(table):
    table.do(*(WriteStory(f, {"motives": "Revenge"}) for f in (table.hero, table.friend)))
    assert table.view.figures[table.hero].story == {"motives": "Revenge"}
    assert table.view.figures[table.friend].story == {}
    assert table.view.tables.creatures == {}
    assert table.world.tables.creatures


def test_a_picture_goes_only_to_seats_that_see_it(table):
    campaign = table.campaign
    upload = uploads.prepare(encoded(Image.new("RGB", (500, 300), "white")), SCENE)
    uploads.save_picture(campaign, upload)
    picture = Picture(upload.id, upload.aspect, 12.5)
    table.do(SetScenePicture(table.crypt, picture), SetFog(table.crypt, True))
    assert uploads.picture_for(campaign, table.player, upload.id) is None
    table.do(ShowScene(table.crypt))
    assert uploads.picture_for(campaign, table.master, upload.id).content() == upload.data
    seen = Image.open(BytesIO(uploads.picture_for(campaign, table.player, upload.id).content()))
    assert min(seen.getpixel((80, 58))) > 240
    assert max(seen.getpixel((400, 58))) < 60
    assert table.refusal(SetPortrait(table.hero, upload.id), table.player) == "no-such-picture"
    assert table.refusal(SetScenePicture(table.crypt, evolve(picture, across=0))) == "bad-fit"


def test_a_player_pictures_only_their_own_figure(table):
    upload = uploads.prepare(encoded(Image.new("RGB", (500, 300))), TOKEN)
    uploads.save_picture(table.campaign, upload)
    assert table.refusal(SetPortrait(table.friend, upload.id), table.player)
    table.do(SetPortrait(table.foe, upload.id))
    assert uploads.picture_for(table.campaign, table.player, upload.id) is None
    table.campaign.submit(table.player, SetPortrait(table.hero, upload.id))
    assert uploads.picture_for(table.campaign, table.player, upload.id).content() == upload.data


def test_a_photograph_is_turned_scaled_and_stripped():
    exif = Image.Exif()
    exif[0x0112] = 6  # Taken with the camera on its side.
    data = encoded(Image.new("RGB", (4000, 100)), "JPEG", exif=exif)
    kept = Image.open(BytesIO(uploads.prepare(data, SCENE).data))
    assert kept.size == (77, 3072)
    assert not kept.getexif()


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b"<svg></svg>", "no-picture"),
        (lambda: encoded(Image.effect_noise((99, 99), 50))[:500], "no-picture"),
        (lambda: bytes(uploads.MAX_BYTES + 1), "picture-too-large"),
        (lambda: encoded(Image.new("1", (9000, 7500))), "picture-too-large"),
    ],
)
def test_what_is_no_fit_picture_is_refused(make, code):
    with pytest.raises(Refusal) as refused:
        uploads.prepare(make(), SCENE)
    assert refused.value.code == code


def test_undoing_a_move_round_a_corner_restores_fog_and_movement():
    table = Table("kerr")
    table.do(SetFog(table.crypt, True, 12), Place(table.hero, Hex.at(5, 6), scene=table.crypt))
    table.do(ShowScene(table.crypt))
    campaign, ruleset = table.campaign, table.campaign.ruleset
    table.start_fight()
    for _ in range(9):
        if table.hero in ruleset.to_act(table.view):
            break
        if asked := campaign.asked(table.master):
            options = asked[0].prompt.options
            campaign.answer(table.master, asked[0].id, options[0].key if options else None)
        else:
            table.do(EndMoves())
    assert table.foe not in table.view.figures
    before, reach = table.view, ruleset.reach(table.view, table.hero)
    campaign.submit(table.player, Run(table.hero, path=(Hex.at(5, 7), Hex.at(6, 7))))
    assert table.foe in table.view.figures
    assert campaign.corrections.last_move(table.player) is None
    campaign.undo(table.master)
    assert table.view == before
    assert ruleset.reach(table.view, table.hero) == reach != {}
