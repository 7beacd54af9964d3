"""Alpha's exact odds. This package fulfils `tischrunde.lab.protocol.Lab`."""

from tischrunde.rulesets.alpha.lab.attack import ATTACK_OPTIONS, attack_odds
from tischrunde.rulesets.alpha.lab.builds import BUILD_RULINGS, grids, legal_builds, starting_money
from tischrunde.rulesets.alpha.lab.charts import all_charts
from tischrunde.rulesets.alpha.lab.duel import (
    attack_key,
    defence_key,
    duel_rulings,
    explain_blow,
    transitions,
)
from tischrunde.rulesets.alpha.lab.impact import metrics
from tischrunde.rulesets.alpha.lab.sweeps import FIGURE_NUMBERS, edit_figure, with_derived_numbers
