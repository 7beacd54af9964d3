"""Writing chosen parts of a campaign as an adventure file."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tischrunde.campaign.adventures.importing import Arrival
from tischrunde.campaign.adventures.package import ZIP_START, Package, packed
from tischrunde.campaign.campaign import Campaign
from tischrunde.engine import RuleSet, SceneId, check_name
from tischrunde.i18n import ENGLISH, Language, Name
from tischrunde.i18n.file_names import file_name
from tischrunde.rulebook import BaseTables
from tischrunde.tabletop.adventures.adventure import Adventure, Handout
from tischrunde.tabletop.adventures.file.writing import Writer, picture_name
from tischrunde.tabletop.adventures.gathering import gathered
from tischrunde.tabletop.adventures.house_rules import house_rules_for, rows_used
from tischrunde.tabletop.adventures.validation import check_counts


@dataclass(frozen=True, kw_only=True)
class Choice:
    """What is to go into the file. The first scene is its opening."""

    title: Name
    blurb: Name | None = None
    scenes: Sequence[SceneId]
    handouts: Collection[int] = ()
    random_tables: Sequence[str] = ()
    characters: bool = False
    all_house_rules: bool = False
    """Without it, the file has the house rules of the rows that it names."""


@dataclass(frozen=True)
class Departure:
    """All that goes into a file, taken from the campaign at one moment."""

    ruleset: RuleSet[Any]
    tables: BaseTables
    choice: Choice
    adventure: Adventure[Any]
    handouts: Sequence[Handout]
    pictures: Mapping[str, bytes]

    def file(self, say: Language) -> tuple[str, bytes]:
        """The file's name and content. That may be slow, and is safe in any thread."""
        tables, adventure = self.tables, self.adventure
        needed = house_rules_for(tables, rows_used(adventure, tables))
        text = Writer(self.ruleset, tables, adventure, self.pictures).text(
            self.choice.blurb, tables if self.choice.all_house_rules else needed, self.handouts
        )
        named = {
            name: data for key, data in self.pictures.items() if (name := picture_name(key)) in text
        }
        content = packed(text, named)
        name = file_name(say(adventure.title), "zip" if content.startswith(ZIP_START) else "toml")
        # A file that no table would take is refused now, while it can still be helped.
        empty = self.ruleset.world_type(tables=self.ruleset.load_tables())
        Arrival.of(Package.uploaded(content, name), empty, ENGLISH)
        return name, content


def departure(campaign: Campaign, seat: str, choice: Choice) -> Departure:
    campaign.seats[seat].require_game_master()
    check_name(choice.title.de, choice.title.en)
    check_counts(len(choice.scenes), 0)
    world = campaign.world
    adventure = gathered(
        world, choice.title, choice.scenes, choice.random_tables, characters=choice.characters
    )
    posts = (post for post in campaign.journal.handouts(seat) if post.id in choice.handouts)
    handouts = [Handout(post.title, post.text, post.picture) for post in posts]
    keys = (
        *(scene.picture.id for scene in adventure.scenes if scene.picture),
        *(figure.portrait for figure in adventure.figures),
        *(handout.picture for handout in handouts),
    )
    pictures = {key: data for key in keys if key and (data := campaign.store.picture(key))}
    return Departure(campaign.ruleset, world.tables, choice, adventure, handouts, pictures)
