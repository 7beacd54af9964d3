"""Requests made up from the API's own description. TISCHRUNDE_EXAMPLES asks for more."""

import os

import pytest
import schemathesis
from fastapi import FastAPI
from hypothesis import HealthCheck, Phase, given, settings

from tests.guards.seated import Seated
from tests.guards.served import bearer
from tests.rulesets.complete import COMPLETE_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.web.api import application

EXAMPLES = int(os.environ.get("TISCHRUNDE_EXAMPLES", "5"))


@pytest.mark.parametrize("rules", COMPLETE_RULE_SETS)
def test_no_request_meets_an_unexpected_error(library, caplog, rules):
    table, site, api = Seated(library, rules), FastAPI(), application(library)
    site.mount("/api", api)
    schemas = api.openapi()["components"]["schemas"]
    schemas["Command"] = {"anyOf": schemas[f"{rules}.Command"]["oneOf"]}
    schema, statuses = schemathesis.openapi.from_asgi("/api/openapi.json", site), []

    def send(case):
        # No made-up id names a figure, and the rules lie behind that check.
        command = case.body.get("command") if isinstance(case.body, dict) else None
        if isinstance(command, dict) and len(statuses) % 8:
            case.body.pop("moment", None)
            command.pop("version", None)
            known = {"figure": table.hero, "target": table.friend, "figures": [table.hero]}
            command |= {key: value for key, value in known.items() if key in command}
        if "figure" in (case.path_parameters or ()) and len(statuses) % 8:
            case.path_parameters["figure"] = table.hero
        for who in ("owner", "master"):
            response = case.call(headers=bearer(table.tokens[who]))
            statuses.append(response.status_code)
            assert response.status_code < 500
            assert response.json().get("code") != "failed", caplog.text

    for operation in (found.ok() for found in schema.get_all_operations()):
        for mode in schemathesis.GenerationMode:
            if mode.is_negative and not (operation.body or operation.query):
                continue
            settings(
                max_examples=EXAMPLES * (4 if operation.path == "/commands" else 1),
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )(given(operation.as_strategy(generation_mode=mode))(send))()
    print(f"{len(statuses)} requests, {statuses.count(200)} accepted")
    assert {200, 403, 409, 422} <= set(statuses)
    assert Campaign(table.campaign.store).world == table.campaign.world
