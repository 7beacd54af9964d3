"""The Python names, commands and routes as sets of promises. A release may only add to them."""

import dataclasses
import inspect
import re

import tischrunde
from tischrunde.cli.dispatch import COMMANDS
from tischrunde.cli.parser import Argument
from tischrunde.web.api import application


def today():
    found = {"python": _python(), "commands": _commands(), "routes": _routes()}
    return {part: sorted(set(promises)) for part, promises in found.items()}


def _python():
    for name in tischrunde.__all__:
        thing = getattr(tischrunde, name)
        yield name
        if inspect.isfunction(thing):
            yield from _signature(name, thing)
        elif dataclasses.is_dataclass(thing):
            for field in dataclasses.fields(thing):
                if not field.name.startswith("_"):
                    yield f"{name}.{field.name}: {_type(field.type)}"
            for method, function in inspect.getmembers(thing, inspect.isfunction):
                if not method.startswith("_"):
                    yield from _signature(f"{name}.{method}", function)


def _signature(name, function):
    signature = inspect.signature(function)
    yield f"{name} gives {_type(signature.return_annotation)}"
    needed = [key for key, one in signature.parameters.items() if one.default is one.empty]
    yield f"{name} needs only {needed}"
    for place, (key, one) in enumerate(signature.parameters.items()):
        where = "by name" if one.kind is one.KEYWORD_ONLY else f"at {place}"
        yield f"{name} takes {key} {where}" + ("" if key in needed else f" = {one.default!r}")


def _type(annotation):
    return re.sub(r"(\w+\.)+(?=\w)", "", inspect.formatannotation(annotation))


def _commands():
    for name, entry in COMMANDS.items():
        parameters = entry.load().PARAMETERS
        arguments = [one for one in parameters if isinstance(one, Argument)]
        yield f"{name} needs only {sum(one.required for one in arguments)} values"
        yield from (f"{name} takes argument {place}" for place in range(len(arguments)))
        yield from (f"{name} {one.name}" for one in parameters if one not in arguments)


def _routes():
    description = application(None).openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield (route := f"{method.upper()} {path}")
            yield from (f"{route} takes {one['name']}" for one in operation.get("parameters", ()))
            sent = operation.get("requestBody", {})
            for verb, body in (("takes", sent), ("gives", operation["responses"]["200"])):
                for name in re.findall(r"#/components/schemas/([\w.-]+)", str(body)):
                    fields = description["components"]["schemas"][name].get("properties", ())
                    yield from (f"{route} {verb} {field}" for field in fields)
