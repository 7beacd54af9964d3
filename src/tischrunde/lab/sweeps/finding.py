"""All that a sweep of a scenario can vary, and finding one number by what somebody typed."""

from tischrunde.i18n import Joined, Refusal
from tischrunde.lab.fights.scenario import Scenario
from tischrunde.lab.sweeps.figures import figure_owners
from tischrunde.lab.sweeps.tables import table_owners
from tischrunde.lab.sweeps.variable import Owner, Variable
from tischrunde.rulebook import fold
from tischrunde.rulebook.files.names import nearest, truncate


def owners_in(scenario: Scenario) -> list[Owner]:
    """The figures, then the rows that they use and the switches, then all other rows."""
    rules = sorted(table_owners(scenario), key=lambda o: (not o.foremost, "." not in o.path))
    return [*figure_owners(scenario), *rules]


def variable_named(scenario: Scenario, typed: str) -> Variable:
    """The number at a path such as "weapons.sword.damage" or "Ghul.Anzahl", in either language."""
    owners, wanted = owners_in(scenario), fold(typed)
    named = [
        (variable, starts)
        for owner in owners
        if (starts := [start for start in owner.spellings if wanted.startswith(fold(start))])
        for variable in owner.variables()
    ]
    found = [variable for variable, _starts in named if variable.path == typed][:1] or [
        variable
        for variable, starts in named
        if any(fold(f"{start}.{end}") == wanted for start in starts for end in variable.spellings)
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(
            "ambiguous-number",
            "“{name}” has several meanings. Choose from: {choices}.",
            name=truncate(typed),
            choices=Joined(variable.path for variable in found),
        )
    likely = [variable for variable, _starts in named] or [
        variable for owner in owners if owner.foremost for variable in owner.variables()
    ]
    raise Refusal(
        "unknown-number",
        "This fight has no number “{name}”. Try one such as {suggestion}.",
        name=truncate(typed),
        suggestion=nearest(typed, (variable.path for variable in likely), 0) or "",
    )
