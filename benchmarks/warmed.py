"""Imported once by the process that servers are forked from, so that each starts at once."""

import os
from importlib import import_module

from nicegui import run

from tischrunde.campaign import Campaign
from tischrunde.registry import RULE_SETS, ruleset_named

# NiceGUI behaves differently when it believes that it runs inside pytest.
os.environ.pop("PYTEST_CURRENT_TEST", None)
import_module("tischrunde.web.server")
import_module("tischrunde.web.television.page")
# The idle pool of a killed server would else leave named semaphores behind.
run.process_pool_start_method = "fork"
for ruleset in map(ruleset_named, RULE_SETS):
    campaign = Campaign.create(None, ruleset, *ruleset.skirmish(ruleset.load_tables()))
    codec = campaign.history.codec
    for record in (*codec.events.values(), *codec.commands.values()):
        codec.adapter(record)
    campaign.store.close()
