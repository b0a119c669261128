"""Checks what the bot sent against Discord's OpenAPI description, which knows limits that simcord does not."""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

needs_openapi = pytest.mark.skipif("DISCORD_OPENAPI" not in os.environ, reason="DISCORD_OPENAPI is not set")


@cache
def _description():
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_bytes())


@cache
def _validator(route, method):
    schema = _description()["paths"][route][method]["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": _description()["components"]})


def _route(path):
    matching = (route for route in _description()["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path))
    return min(matching, key=lambda route: route.count("{"))


def check_requests(env):
    sent = [request for request in env.http_requests if request.json]
    assert sent
    for request in sent:
        # discord.py sends some ids as numbers, which Discord accepts and its description does not mention.
        body = json.loads(
            json.dumps(request.json), parse_int=lambda digits: digits if len(digits) > 16 else int(digits)
        )
        for attachment in body.get("data", body).get("attachments", ()) if isinstance(body, dict) else ():
            attachment["id"] = str(attachment["id"])
        assert _validator(_route(request.path), request.method.lower()).is_valid(body), request
