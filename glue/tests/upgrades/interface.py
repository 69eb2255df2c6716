"""The documented interface as a flat mapping, and the differences that break a program written for it."""

import argparse
import re

from slotkeeper.api.openapi import build_openapi
from slotkeeper.cli.arguments import build_parser
from slotkeeper.db.catalogue import read_catalogue
from slotkeeper.db.connect import connect
from slotkeeper.db.sources import REPOSITORY_ROOT

REQUIRED = "required"
OPTIONAL = "optional"


def describe_interface(server_url):
    """Maps each name to its attributes. An input has a `parent` and a `presence`."""
    catalogue = read_catalogue(server_url)
    return {
        **dict(_describe_functions(catalogue)),
        **dict(_describe_fields(catalogue)),
        **dict(_describe_routes(catalogue)),
        **{f"error {code}": {"status": problem["status"]} for code, problem in catalogue["problems"].items()},
        **dict(_describe_venue_keys(server_url)),
        **dict(_describe_command("command slotkeeper", build_parser())),
        **{f"variable {name}": {} for name in _list_variables()},
    }


def list_breaking_changes(released, current):
    changes = []
    for name, attributes in released.items():
        if name not in current:
            changes.append(f"{name} was removed")
            continue
        changes += [
            f"{name}: {attribute} was {value}, and is {current[name].get(attribute)}"
            for attribute, value in attributes.items()
            if not _is_compatible(attribute, value, current[name].get(attribute))
        ]
    return changes + [
        f"{name} is new and required"
        for name, attributes in current.items()
        if name not in released
        and attributes.get("presence") == REQUIRED
        and attributes["parent"] in released
    ]


def _is_compatible(attribute, released_value, current_value):
    if isinstance(released_value, list):
        return set(released_value) <= set(current_value or [])
    return current_value == released_value or (attribute, current_value) == ("presence", OPTIONAL)


def _describe_input(parent, label, is_required, **attributes):
    presence = REQUIRED if is_required else OPTIONAL
    return f"{parent} {label}", {"parent": parent, "presence": presence, **attributes}


def _describe_functions(catalogue):
    for function in catalogue["functions"]:
        name = f"function {function['schema']}.{function['name']}"
        if columns := re.fullmatch(r"TABLE\((.*)\)", function["returns"]):
            yield name, {"returns": "TABLE"}
            for position, column in enumerate(columns[1].split(", "), 1):
                column_name, column_type = column.split(" ", 1)
                yield f"{name} column {column_name}", {"type": column_type, "position": position}
        else:
            yield name, {"returns": function["returns"]}
        for position, argument in enumerate(function["arguments"], 1):
            label = f"argument {argument['name']}"
            yield _describe_input(
                name, label, argument["fallback"] is None, type=argument["type"], position=position
            )


def _describe_fields(catalogue):
    for composite in catalogue["types"]:
        for position, field in enumerate(composite["fields"], 1):
            yield f"field {composite['name']}.{field['name']}", {"type": field["type"], "position": position}


def _describe_routes(catalogue):
    for path, methods in build_openapi(catalogue)["paths"].items():
        for method, operation in methods.items():
            name = f"route {method.upper()} {path}"
            [(status, response), *_] = [
                item for item in operation["responses"].items() if item[0].startswith("2")
            ]
            yield name, {"status": int(status), "media types": list(response["content"])}
            if schema := response["content"].get("application/json", {}).get("schema"):
                yield from ((f"{name} response {key}", {}) for key in schema.get("properties", {}))
                if "$ref" in schema:
                    yield f"{name} response", {"type": schema["$ref"].rpartition("/")[2]}
            for parameter in operation["parameters"]:
                yield _describe_input(name, f"{parameter['in']} {parameter['name']}", parameter["required"])
            if "requestBody" in operation:
                body = operation["requestBody"]["content"]["application/json"]["schema"]
                for key in body["properties"]:
                    yield _describe_input(name, f"body {key}", key in body["required"])


def _describe_venue_keys(server_url):
    with connect(server_url) as connection:
        rows = connection.execute("select section, key, kind, required from booking_ops.venue_keys()")
        for section, key, kind, is_required in rows:
            yield f"venue section {section}", {}
            yield _describe_input(
                f"venue section {section}", f"key {key}", is_required, kinds=kind.split("|")
            )


def _describe_command(name, parser):
    """argparse has no public way to list a parser's arguments."""
    yield name, {}
    positionals = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, subparser in action.choices.items():
                yield from _describe_command(f"{name} {command}", subparser)
            continue
        choices = {"choices": list(action.choices)} if action.choices else {}
        if action in positionals:
            is_required = action.nargs not in ("?", "*")
            yield _describe_input(name, f"argument {positionals.index(action) + 1}", is_required, **choices)
        for option in action.option_strings:
            yield _describe_input(name, option, action.required, takes_value=action.nargs != 0, **choices)


def _list_variables():
    """The environment variables that both the docs and a string in the package name."""
    pattern = r"(?:SLOTKEEPER|STRIPE)_[A-Z_]+"
    docs = "".join(path.read_text() for path in REPOSITORY_ROOT.glob("docs/**/*.md"))
    source = "".join(path.read_text() for path in REPOSITORY_ROOT.glob("glue/slotkeeper/**/*.py"))
    return sorted(set(re.findall(pattern, docs)) & set(re.findall(f'"({pattern})"', source)))
