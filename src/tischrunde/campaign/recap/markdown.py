"""A story as a Markdown text, in which nobody's words become markup."""

from collections.abc import Callable, Iterator

from tischrunde.campaign.chronicle.markdown import inline, long_date
from tischrunde.campaign.recap.story import Passage, Story
from tischrunde.i18n import Joined, Language, _


def as_markdown(story: Story, say: Language, words: Callable[[str], str] = str) -> str:
    """`words` takes the marks out of the texts of scenes and handouts, or they show as typed."""
    when = long_date(story.evening, say) if story.evening else None
    subtitle = Joined((_("The story so far"), when), " · ")
    blocks = [f"# {inline(story.campaign, say)}", inline(subtitle, say)]
    for chapter in story.chapters:
        if chapter.title:
            blocks.append(f"## {inline(chapter.title, say)}")
        blocks += (_block(passage, say, words) for passage in chapter.passages)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _block(passage: Passage, say: Language, words: Callable[[str], str]) -> str:
    text = say(passage.text)
    rows = list(_rows(words(text) if passage.is_markdown else text, say))
    lead = inline(passage.lead or "", say)
    match passage.kind:
        case "handout":
            return "  \n".join(f"> {row}" for row in (f"**{lead}**", *rows))
        case "scene":
            return "  \n".join(f"*{row}*" for row in rows)
    return (f"**{lead}:** " if lead else "") + "  \n".join(rows)


def _rows(text: str, say: Language) -> Iterator[str]:
    return filter(None, (inline(row, say) for row in text.splitlines()))
