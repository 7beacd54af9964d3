"""KERR's exact odds. This package fulfils `tischrunde.lab.protocol.Lab`."""

from tischrunde.rulesets.kerr.lab.attack import ATTACK_OPTIONS, attack_odds
from tischrunde.rulesets.kerr.lab.builds import BUILD_RULINGS, grids, legal_builds, starting_money
from tischrunde.rulesets.kerr.lab.charts import all_charts
from tischrunde.rulesets.kerr.lab.duel import (
    attack_key,
    defence_key,
    duel_rulings,
    explain_blow,
    transitions,
)
from tischrunde.rulesets.kerr.lab.impact import metrics
from tischrunde.rulesets.kerr.lab.sweeps import FIGURE_NUMBERS, edit_figure, with_derived_numbers
