"""The Alpha rules' ready adventure, from the start page to its end, with two phones."""

from playwright.sync_api import expect

from tests.browser import dungeon_steps as do
from tests.browser.adventures import join_as, start_adventure
from tests.browser.steps import act, button, close_dialog, fits_sideways, use_real_dice


class Evening:
    """The game master and Berta read English. Fenja, the locksmith, reads German."""

    def __init__(self, master, berta, fenja):
        self.master, self.berta, self.fenja = master, berta, fenja
        self.note = master.locator(".side-panel")

    def players_lack(self, *words):
        for page in (self.berta, self.fenja):
            content = page.content()
            assert not [word for word in words if word in content]

    def hear_the_widow(self):
        master = self.master
        expect(self.fenja.locator(".scene")).to_contain_text("ein offener Sack Salz")
        do.sit_out(master, "Nepomuk", "Magister Ulm")
        do.hand_out(master, "Notice at the well", self.berta, self.fenja)
        do.give(master, "Anton’s tally", "Berta")
        self.players_lack("Veit", "Short weight")

    def slip_past_the_carriers(self):
        master = self.master
        do.travel(master, "The salt trail", "4 h")
        expect(do.check_blind(master, "Stealth check").locator(".log-line")).to_have_count(2)
        do.travel(master, "The salt mine", "1 h")
        for page in (master, self.berta):
            use_real_dice(page)

    def find_the_air_door(self):
        master, berta, fenja = self.master, self.berta, self.fenja
        act(button(berta, "Make light"))
        expect(do.read_room(master, 1)).to_contain_text("One of the jackets is patched")
        act(button(self.note, "Read aloud"))
        expect(fenja.locator(".log")).to_contain_text("fünf Sonntagsjacken")
        act(button(fenja, "Berta folgen"))
        do.handle(berta, "4,9", "Walk there and open")
        do.walk_to(berta, "4,7")
        do.walk_to(berta, "5,3")
        self.players_lack("Air door", "Wettertür", "Pay list", "Lohnliste")
        act(button(berta, "Search"))
        do.throw_well(master)
        do.settle(master, "Finds: Air door")
        do.handle(berta, "7,3", "Walk there and open")

    def beat_veit(self):
        master, berta = self.master, self.berta
        for place in ("10,3", "14,3", "18,3"):
            do.walk_to(berta, place)
        self.players_lack("Veit")
        do.handle(berta, "21,3", "Walk there and open")
        expect(master.locator(".log")).to_contain_text("No longer unaware: Veit Korb")
        act(button(master, "Start the fight"))
        do.win_the_fight(master, berta, self.fenja)
        expect(master.locator(".sleepers")).to_contain_text("Goblin")

    def fetch_horn_and_wages(self):
        berta, fenja = self.berta, self.fenja
        do.handle(berta, "27,5", "Walk there and open")
        act(button(berta, "Take all"))
        expect(berta.locator(".log")).to_contain_text("Shift horn")
        act(button(self.master, "Lay out what the fallen carry"))
        fenja.locator(".treasure-chip", has_text="Hier zu holen").click()
        act(button(fenja.locator(".dialog .ware", has_text="Kassenschlüssel"), "Nehmen"))
        close_dialog(fenja)
        do.handle(fenja, "2,2", "Hingehen und öffnen")
        act(button(fenja, "Aufschließen und öffnen"))
        act(button(fenja, "Alles nehmen"))
        expect(fenja.locator(".log")).to_contain_text("Lohnliste")

    def end_the_shift(self):
        master, berta = self.master, self.berta
        do.walk_to(self.fenja, "24,5", "Hingehen")
        act(button(self.fenja, "Berta folgen"))
        do.handle(berta, "24,6", "Walk there and open")
        do.walk_to(berta, "24,9")
        do.walk_to(berta, "24,12")
        do.handle(berta, "24,14", "Walk there and open")
        do.walk_to(berta, "24,17")
        do.walk_to(berta, "25,20")
        expect(do.read_room(master, 7)).to_contain_text("they lay down their tools")
        do.handle(berta, "27,20", "Go through")
        do.settle(master, "Let them go")
        expect(self.fenja.locator(".scene")).to_contain_text("Die Leiter endet im Dorfbrunnen.")

    def parts(self):
        return (
            *(self.hear_the_widow, self.slip_past_the_carriers, self.find_the_air_door),
            *(self.beat_veit, self.fetch_horn_and_wages, self.end_the_shift),
        )


def test_the_last_shift_is_played_to_its_end(server, desktop, phone):
    master = start_adventure(server, desktop, rules="Alpha")
    players = join_as(master, "Berta", phone), join_as(master, "Fenja", phone, "de")
    for part in Evening(master, *players).parts():
        part()
        assert all(map(fits_sideways, players)), part.__name__
