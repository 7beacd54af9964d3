"""An evening of talk under each rule set, with a game master and two phones."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import PRIMARY, act, button, close_dialog, fits_sideways, until
from tests.browser.taps import at_most, play_the_first_turn, type_in
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tests.tabletop.village import village_events
from tischrunde.board import Picture
from tischrunde.campaign import Campaign
from tischrunde.campaign.library import SUFFIX
from tischrunde.campaign.pictures import uploads
from tischrunde.i18n import Name
from tischrunde.registry import ruleset_named
from tischrunde.tabletop.inventory.transfers import Grant
from tischrunde.tabletop.map.pictures import SCENE, SetScenePicture
from tischrunde.tabletop.map.scenes import PrepareScene
from tischrunde.tabletop.notes import SetNote

VILLAGE = Name("Erlengrund", "Alder Hollow")
TEXT = Name(
    "Das Mühlrad steht still. Vor dem Krug hat ein **Krämer** seinen Karren aufgebaut.",
    "The mill wheel stands still. A **pedlar** has set up his cart outside the inn.",
)


def picture():
    data = io.BytesIO()
    Image.linear_gradient("L").resize((640, 280)).save(data, "PNG")
    return data.getvalue()


@pytest.fixture(params=COMPLETE_RULE_SETS)
def prepared(request, tmp_path):
    """Runa and Pim stand in the village with three rations each. Gives the three links."""
    ruleset = ruleset_named(request.param)
    (tmp_path / "data").mkdir()
    path = tmp_path / "data" / f"village{SUFFIX}"
    campaign = Campaign.create(path, ruleset, VILLAGE, village_events(ruleset))
    uploads.save_picture(campaign, upload := uploads.prepare(picture(), SCENE))
    food = next(key for key, good in campaign.world.tables.goods.items() if good.food)
    seats = [campaign.seats.game_master]
    for command in (
        PrepareScene(VILLAGE, TEXT, scene="village", shop_open=False),
        SetScenePicture("village", Picture(upload.id, upload.aspect)),
        SetNote("road", "The thieves' tracks turn off at the gallows."),
        *(Grant(figure, food, 3) for figure in "AB"),
    ):
        campaign.submit(seats[0].id, command)
    for figure in "AB":
        seats.append(campaign.seating.join())
        campaign.seating.claim(seats[-1].id, figure)
    campaign.store.close()
    return [f"/t/{seat.token}" for seat in seats]


class Evening:
    """The game master and Runa read English, and Pim German."""

    def __init__(self, master, runa, pim):
        self.master, self.runa, self.pim = master, runa, pim
        self.dialog = master.locator(".dialog")

    def in_bar(self, label):
        expect(self.dialog).to_have_count(0)
        return button(self.master.locator(".talk-bar"), label)

    def select(self, name):
        expect(self.dialog).to_have_count(0)
        self.master.locator(".person-select, .party-card", has_text=name).click()
        expect(self.master.locator(".side-panel h2")).to_have_text(name)

    def players_lack(self, *words):
        for page in (self.runa, self.pim):
            assert not [word for word in words if word in page.content()]

    def talk(self):
        master, runa, pim = self.master, self.runa, self.pim
        expect(pim.locator(".scene strong")).to_have_text("Krämer")
        with at_most(4, master, "Three villagers in a scene"):
            self.in_bar("Person").click()
            type_in(master, "Odila (mayor), Jasper (pedlar), Mirko")
            expect(self.dialog).to_contain_text("Jasper, pedlar · Mirko")
            act(button(self.dialog, "Bring to the table"))
        expect(runa.locator(".person")).to_have_count(3)

        self.select("Odila")
        button(master, "Write a note").click()
        type_in(master, "Pays **2d6×10**. The miller sold the stone himself.")
        act(button(master.locator(".note-box"), "Done"))
        button(master.locator(".people"), "Speak as Odila").click()
        expect(master.locator(".chat-mode")).to_have_text("Speaking as Odila")
        type_in(master, "Who steals a millstone?")
        master.keyboard.press("Enter")
        expect(pim.locator(".person-said")).to_have_text("„Who steals a millstone?“")
        button(master, "Speak as the game master").click()
        button(runa, "Talk").click()
        type_in(runa, "What does it pay?")
        runa.keyboard.press("Enter")
        expect(master.locator(".log .log-card").last).to_have_text("RunaWhat does it pay?")
        button(runa, "Talk").click()

        with at_most(4, master, "Hand over a new trinket"):
            self.in_bar("Give something").click()
            type_in(master, "Sealed letter")
            expect(self.dialog.get_by_label("Note, only for you")).to_be_visible()
            button(self.dialog, "Pim").click()
            act(button(self.dialog, "Grant"))
        expect(pim.locator(".gain")).to_contain_text("Sealed letter")
        self.players_lack("himself")

    def haggle_and_buy(self):
        master, runa = self.master, self.runa
        self.select("Jasper")
        button(master, "Make a merchant").click()
        master.get_by_label("Or type").fill("Silver comb (20), Stolen ring (40)")
        act(button(master, "Add to the stock"))
        act(button(master.locator(".ware", has_text="Stolen ring"), "On show"))
        close_dialog(master)

        button(master, "Check against Jasper").click()
        button(self.dialog, "Haggling").click()
        expect(self.dialog).to_contain_text("Runa prevails:")
        act(button(self.dialog, "Ask for the check"))
        act(runa.locator(PRIMARY))
        expect(runa.locator(".log")).to_contain_text("Runa haggles with Jasper")
        act(button(master, "Prices −10%"))

        with at_most(2, runa, "Buy from a pedlar"):
            button(runa, "Trade").click()
            act(runa.locator(".dialog .ware", has_text="Silver comb").locator(".ware-price"))
        expect(runa.locator(".dialog .purse")).to_contain_text("82")
        self.players_lack("Stolen ring")
        close_dialog(runa)

    def check_blind(self):
        master = self.master
        before = self.runa.locator(".log").inner_text()
        with at_most(3, master, "A blind check for the whole party"):
            self.in_bar("Ask for a check").click()
            self.dialog.get_by_role("group", name="Against what?").locator(".btn").nth(2).click()
            act(button(self.dialog, "Roll blind"))
        card = master.locator(".log .log-card", has_text="Blind check")
        expect(card.locator(".log-line")).to_have_count(2)
        assert self.runa.locator(".log").inner_text() == before

    def brawl(self):
        master, runa = self.master, self.runa
        self.select("Mirko")
        self.in_bar("Fight").click()
        expect(self.dialog.locator("[aria-pressed=true]")).to_have_text("Mirko")
        act(button(self.dialog, "Start the fight"))
        until(runa, "parts.tokens.length === 5")
        taps = play_the_first_turn(master, {"Runa": runa, "Pim": self.pim}, already=3)
        assert taps["Runa"] and taps["Pim"]
        fight = master.locator(".log").inner_text().partition("Mirko is now hostile")[2]
        assert re.search("Runa .* Mirko", fight)
        assert "Odila" not in fight and "Jasper" not in fight

    def make_peace(self):
        master = self.master
        master.locator(".party-name", has_text="Mirko").click()
        button(master, "Note and tools").click()
        button(self.dialog, "Change sides").click()
        act(button(master, "Bystanders"))
        expect(self.pim.locator(".log")).to_contain_text("Der Kampf ist vorbei")
        act(self.in_bar("Put the map away"))
        expect(self.runa.locator(".mapless .person")).to_have_count(3)

    def split_up(self):
        master, runa, pim = self.master, self.runa, self.pim
        with at_most(1, master, "Read a room's note"):
            master.locator(".scene-row", has_text="Road").click()
            expect(master.locator(".side-panel")).to_contain_text("turn off at the gallows")
        self.select("Pim")
        button(master, "Send to …").click()
        button(self.dialog, "Road").click()
        act(button(self.dialog, "Send them"))
        expect(pim.locator(".scene")).to_have_text("Road")
        expect(pim.locator(".spotlight-hint")).to_be_visible()

        act(master.locator(".scene-row", has_text="Road"))
        expect(runa.locator(".spotlight-hint")).to_be_visible()
        master.get_by_label("Message or dice").fill("A crow watches you.")
        master.get_by_label("Message or dice").press("Enter")
        expect(pim.locator(".log")).to_contain_text("A crow watches you.")
        act(runa.locator(".tile").first)
        assert "crow" not in runa.content() and "Road" not in runa.content()
        expect(pim.locator(".log .log-card").last).to_contain_text("A crow watches you.")
        self.players_lack("gallows")

    def travel(self):
        master = self.master
        act(button(master, "Reunite the party here"))
        expect(self.runa.locator(".scene")).to_have_text("Road")
        with at_most(4, master, "Travel two days to another scene"):
            self.in_bar("Travel").click()
            button(self.dialog, "Barrow").click()
            button(self.dialog, "2 days").click()
            act(button(self.dialog, "Set out"))
        expect(self.pim.locator(".scene")).to_have_text("Barrow")
        expect(self.pim.locator(".whose-where")).to_contain_text("Tag 3")
        expect(master.locator(".party-card", has_text="Runa")).to_contain_text("Food for 1 day")

    def read_the_recap(self):
        runa, pim = self.runa, self.pim
        button(pim, "Chronik").click()
        button(pim, "Rückblick").click()
        expect(pim.locator(".recap-pages")).to_contain_text("A crow watches you.")
        button(runa, "Chronicle").click()
        button(runa, "Recap").click()
        with runa.expect_download() as download:
            button(runa, "Save as Markdown").click()
        story = download.value.path().read_text(encoding="utf-8")
        told = ("Alder Hollow", "millstone", "Sealed letter", "Silver comb", "Mirko", "Barrow")
        places = [story.index(words) for words in told]
        assert places == sorted(places)
        assert not [word for word in ("crow", "himself", "Blind", "Stolen") if word in story]

    def parts(self):
        return (
            *(self.talk, self.haggle_and_buy, self.check_blind, self.brawl, self.make_peace),
            *(self.split_up, self.travel, self.read_the_recap),
        )


def test_a_village_and_a_road(server, prepared, desktop, phone):
    master, runa, pim = (server.url + link for link in prepared)
    evening = Evening(desktop(master, "en"), phone(runa, "en"), phone(pim, "de"))
    for part in evening.parts():
        part()
        assert fits_sideways(evening.runa) and fits_sideways(evening.pim), part.__name__
