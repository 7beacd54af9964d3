"""The report as a document for a PDF."""

from collections.abc import Iterator

from tischrunde.i18n import Joined
from tischrunde.playtest.report import Report
from tischrunde.playtest.sections import TITLE, Section, sections, summary
from tischrunde.printing import blocks


def report_document(report: Report) -> blocks.Document:
    name, top = report.evenings.name, blocks.Remark(Joined(summary(report), "\n"))
    content = [top, *(block for section in sections(report) for block in _blocks(section))]
    return blocks.Document(Joined((name, TITLE), ": "), [blocks.Part(TITLE, name, content)])


def _blocks(section: Section) -> Iterator[blocks.Block]:
    if section.lines:
        width: blocks.Width = "narrow" if section.brief or len(section.columns) > 2 else "wide"
        first: blocks.Width = "text" if width == "wide" else "wide"
        yield blocks.Table(
            section.title,
            [(section.title, first), *((column, width) for column in section.columns)],
            [
                blocks.Line(line.cells, [Joined(line.details, "\n")] if line.details else [])
                for line in section.lines
            ],
        )
    else:
        yield blocks.Heading(section.title)
    yield from map(blocks.Remark, section.notes)
