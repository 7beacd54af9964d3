"""The playtest report, for the game master."""

import json
from functools import partial

from tischrunde.campaign.history.rule_changes import rule_changes
from tischrunde.i18n import Joined, Language, Localizable, Refusal, _
from tischrunde.i18n.file_names import file_name
from tischrunde.playtest.data import report_data
from tischrunde.playtest.evenings import MAX_CHANGES_NAMED, read_campaign
from tischrunde.playtest.paper import report_document
from tischrunde.playtest.report import Report, make_report
from tischrunde.playtest.sections import PERIODS, PLAYERS, TITLE, Line, Section, sections, summary
from tischrunde.rulebook.tables.changes import describe_changes, summarize_changes
from tischrunde.web.kit import Node, StaticHtml, box, button, node, send_file, text
from tischrunde.web.lab import fields, results
from tischrunde.web.lab.job import Job, JobPanel
from tischrunde.web.paper.download import pdf_button
from tischrunde.web.session import PageSession


def playtest_part(session: PageSession, job_panel: JobPanel) -> None:
    say, path = session.say, session.campaign.store.path

    def show() -> None:
        session.campaign.seats[session.seat.id].require_game_master()
        number, whose = split(), players()

        def work(job: Job) -> Report:
            assert path
            return make_report(read_campaign(path, partial(_follow, job)), number, whose)

        job_panel.run(work, partial(_draw, session))

    again = partial(session.attempt, show)
    text(say(_("What your real evenings show about the rules.")), "muted")
    players = fields.chips(say, _("Whose play"), PLAYERS, "all", again)
    split = fields.select(say, _("Split at a rule change"), _splits(session), changed=again)
    button(say(_("Update the report")), again, "primary").default()
    show()


def _splits(session: PageSession) -> dict[int | None, Localizable]:
    options: dict[int | None, Localizable] = {None: _("Do not split")}
    for number, (_commit, changes) in enumerate(reversed(rule_changes(session.campaign)), start=1):
        named = describe_changes(changes[:MAX_CHANGES_NAMED], session.view.tables)
        options[number] = Joined((number, summarize_changes(named, len(changes))), " · ")
    return options


def _follow(job: Job, done: int, total: int) -> None:
    if job.cancel.is_set():
        raise Refusal("stopped", "Stopped. A report needs the whole history.")
    job.report(done, total)


def _draw(session: PageSession, report: Report) -> None:
    say = session.say

    def as_json() -> None:
        content = json.dumps(report_data(report, say), ensure_ascii=False, indent=2)
        send_file(content, file_name(say(TITLE), "json"), "application/json")

    results.verdict(say, TITLE, *summary(report))
    with box("cluster"):
        label = _("Download as {format}", format="PDF")
        pdf_button(session, label, partial(report_document, report))
        button(say(_("Download as {format}", format="JSON")), as_json)
    for section in sections(report):
        StaticHtml(_section(section, say))


def _section(section: Section, say: Language) -> Node:
    headings = (node("", say(column), tag="th") for column in ("", *section.columns))
    head = node("", node("", *headings, tag="tr"), tag="thead") if any(section.columns) else None
    bodies = [_line(line, say) for line in section.lines]
    look = "brief" if section.brief else "pair" if section.columns == PERIODS else "plain"
    table = node(f"lab-table playtest-table playtest-{look}", head, *bodies, tag="table")
    return node(
        "card playtest-section",
        node("heading", say(section.title), tag="h3"),
        table if bodies else None,
        *(node("muted" if bodies else "", say(note), tag="p") for note in section.notes),
        tag="section",
    )


def _line(line: Line, say: Language) -> Node:
    cells = node("", *(node("", say(cell), tag="td") for cell in line.cells), tag="tr")
    small = (node("", node("muted", say(each), tag="td"), tag="tr") for each in line.details)
    return node("", cells, *small, tag="tbody")
