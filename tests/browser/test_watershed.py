"""KERR's ready adventure, from the start page to one of its ends, with two phones."""

from playwright.sync_api import expect

from tests.browser import dungeon_steps as do
from tests.browser.adventures import join_as, start_adventure
from tests.browser.steps import MAP, act, button, close_dialog, fits_sideways, throw, use_real_dice


class Evening:
    """The game master and Torgga read English. Pebble, the grey mage, reads German."""

    def __init__(self, master, torgga, pebble):
        self.master, self.torgga, self.pebble = master, torgga, pebble
        self.note = master.locator(".side-panel")

    def players_lack(self, *words):
        for page in (self.torgga, self.pebble):
            content = page.content()
            assert not [word for word in words if word in content]

    def take_the_job(self):
        master, torgga, pebble = self.master, self.torgga, self.pebble
        expect(pebble.locator(".scene")).to_contain_text("führt der Bach nur Staub")
        do.sit_out(master, "Nilu", "Wendelin")
        do.tap_in_note(master, "Rumours")
        act(button(self.note, "Read it out"))
        do.hand_out(master, "Hedda’s notice", torgga, pebble)
        do.give(master, "Seal of Neverdry", "Torgga")
        expect(torgga.locator(".gain")).to_contain_text("Seal of Neverdry")

        button(torgga, "Trade").click()
        act(torgga.locator(".dialog .ware", has_text="Torch").locator(".ware-price"))
        self.players_lack("Brass key", "Ilka")
        close_dialog(torgga)

    def take_the_mule_track(self):
        master = self.master
        master.locator(".person-select", has_text="Quendel").click()
        expect(master.locator(".rolls")).to_contain_text("Quendel")
        do.travel(master, "At the waystone", "2 days")
        expect(master.locator(".rolls")).not_to_contain_text("Quendel")
        expect(self.pebble.locator(".whose-where")).to_contain_text("Tag 3")
        expect(do.check_blind(master, "IQ check").locator(".log-line")).to_have_count(2)
        do.tap_in_note(master, "Mishaps")
        expect(self.note.locator(".note-roll")).to_contain_text("Mishaps")
        do.travel(master, "The waterworks", "1 day")
        for page in (master, self.torgga):
            use_real_dice(page)
        use_real_dice(self.pebble, "Einstellungen")

    def break_in(self):
        master, torgga = self.master, self.torgga
        expect(self.pebble.locator(".narration")).to_contain_text("ist der Tag zu Ende")
        expect(self.note).to_contain_text("the daylight gives out")
        expect(master.locator(".scene")).to_be_hidden()
        expect(do.read_room(master, 1)).to_contain_text("Gargle wants to talk")
        act(button(self.note, "Read aloud"))
        expect(self.pebble.locator(".log")).to_contain_text("Er räuspert sich.")
        act(button(torgga, "Make light"))
        act(button(self.pebble, "Torgga folgen"))
        do.handle(torgga, "5,9", "Walk there and open")
        act(button(torgga, "Break open"))
        do.throw_well(torgga)
        self.players_lack("Giant rat", "Riesenratte")

    def fight_the_rats(self):
        master, torgga = self.master, self.torgga
        do.walk_to(torgga, "5,7")
        expect(master.locator(".log")).to_contain_text("No longer unaware: Giant rat")
        expect(master.locator(".caption-title")).to_contain_text("1 · The outfall")
        button(master, "Back to the proposal").click()
        expect(master.locator(".caption-title")).to_contain_text("Ready to fight: Giant rat")
        whole = master.evaluate(f"{MAP}.camera.zoom")
        act(button(master, "Start the fight"))
        master.wait_for_function(f"{MAP}.camera.zoom > {whole}")
        do.win_the_fight(master, torgga, self.pebble)
        expect(master.locator(".sleepers")).to_contain_text("Ghoul")

    def spring_the_trap(self):
        master, torgga = self.master, self.torgga
        do.handle(torgga, "8,5", "Walk there and open")
        for place in ("11,5", "15,5", "19,5"):
            do.walk_to(torgga, place)
        expect(master.locator(".incident")).to_contain_text("Stone pike")
        self.players_lack("Stone pike", "Steinerner Hecht")
        do.settle(master, "Spring it")
        do.throw_badly(torgga)
        throw(master, 4)
        expect(master.locator(".party")).to_contain_text("ST 8/12")
        act(do.in_bar(master, "+10\u00a0min"))
        expect(torgga.locator(".whose-where")).to_contain_text("20 min left")

    def search_the_chamber(self):
        master, torgga = self.master, self.torgga
        do.handle(torgga, "21,5", "Walk there and open")
        do.walk_to(torgga, "23,5")
        self.players_lack("Crank", "Kurbel", "Fish door", "Fischtür")
        do.handle(master, "25,3", "Unlock")
        expect(self.note.locator(".object-facts")).to_contain_text("Crank")
        do.handle(torgga, "25,3", "Walk there and open")
        act(button(torgga, "Take all"))
        expect(self.pebble.locator(".log")).to_contain_text("Orberts Werkbuch")
        act(button(self.pebble, "Suchen"))
        do.throw_well(master)
        do.settle(master, "Finds: Fish door")
        do.handle(torgga, "24,6", "Walk there and open")

    def share_the_water(self):
        master, torgga, pebble = self.master, self.torgga, self.pebble
        for place in ("24,9", "22,12"):
            do.walk_to(torgga, place)
        expect(do.read_room(master, 7)).to_contain_text("each side gets half")
        do.handle(pebble, "23,13", "Hingehen und öffnen")
        expect(pebble.locator(".actions .caption")).to_contain_text("Kurbel passt")
        do.choose(pebble, "Energie sammeln")
        do.throw_well(pebble)
        do.choose(pebble, "Energieball")
        for _hit_and_effect in range(2):
            do.throw_well(pebble)
        expect(torgga.locator(".log")).to_contain_text("Stone tongue gives way.")

        do.walk_to(torgga, "26,14")
        do.handle(torgga, "28,16", "Go through")
        do.settle(master, "The whole party")
        expect(torgga.locator(".scene")).to_contain_text("the sound of people complaining")
        expect(pebble.locator(".scene")).to_contain_text("Auf dem Kamm")

    def parts(self):
        return (
            *(self.take_the_job, self.take_the_mule_track, self.break_in, self.fight_the_rats),
            *(self.spring_the_trap, self.search_the_chamber, self.share_the_water),
        )


def test_watershed_is_played_to_its_end(server, desktop, phone):
    master = start_adventure(server, desktop)
    players = join_as(master, "Torgga", phone), join_as(master, "Kiesel", phone, "de")
    for part in Evening(master, *players).parts():
        part()
        assert all(map(fits_sideways, players)), part.__name__
        expect(master.locator(".log-cards > *").last).to_be_in_viewport()
