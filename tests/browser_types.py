"""Writes the browser's types from the OpenAPI document: python tests/browser_types.py"""

import json
from pathlib import Path

import msgspec

from ledger.server.requests import Writing
from ledger.server.routes import document

FILE = Path(__file__).parents[1] / "ledger" / "server" / "screen" / "routes.d.ts"
PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def type_of(schema):
    if "$ref" in schema:
        return schema["$ref"].rpartition("/")[2]
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(dict.fromkeys(map(type_of, schema["anyOf"])))
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    if "properties" in schema:
        return "{ " + " ".join(fields_of(schema)) + " }"
    match schema.get("type"):
        case "array":
            return f"Array<{type_of(schema['items'])}>"
        case "object":
            return f"Record<string, {type_of(schema.get('additionalProperties', {}))}>"
        case None:
            return "unknown"
    return PLAIN.get(schema["type"], schema["type"])


def fields_of(schema, sent=True):
    """An answer holds a field that has a default, though a request may leave it out."""
    for name, field in schema["properties"].items():
        there = name in schema["required"] or (not sent and "default" in field)
        yield f"{name}{'' if there else '?'}: {type_of(field)};"


def json_of(part):
    return part.get("content", {}).get("application/json", {}).get("schema")


def route(path, operation, sent):
    answer = json_of(operation["responses"]["200"])
    name = json.dumps(path.removeprefix("/api/"))
    return (
        f"  {name}: {{ sent: {type_of(sent)}; answer: {type_of(answer) if answer else 'never'} }};"
    )


def query_of(operation):
    given = operation["parameters"]
    return {
        "properties": {each["name"]: each["schema"] for each in given},
        "required": [each["name"] for each in given if each["required"]],
    }


def browser_types():
    paths = document()["paths"]
    gets = {path: each["get"] for path, each in paths.items() if "get" in each}
    posts = {path: each["post"] for path, each in paths.items() if "post" in each}
    bodies = json.dumps([each["requestBody"] for each in posts.values()])
    lines = ["// Written by tests/browser_types.py, from the types of the server's routes.", ""]
    lines += ["export interface Gets {"]
    lines += [route(path, each, query_of(each)) for path, each in gets.items()]
    lines += ["}", "export interface Posts {"]
    lines += [route(path, each, json_of(each["requestBody"])) for path, each in posts.items()]
    lines += ["}"]
    schemas = document()["components"]["schemas"]
    shared = list(fields_of(msgspec.json.schema(Writing)["$defs"]["Writing"]))
    lines.append(f"export interface Writing {{ {' '.join(shared)} }}")
    for name, schema in sorted(schemas.items()):
        fields, base = list(fields_of(schema, sent=f'/{name}"' in bodies)), ""
        if {*shared} < {*fields}:
            fields, base = [each for each in fields if each not in shared], " extends Writing"
        lines.append(f"export interface {name}{base} {{ {' '.join(fields)} }}")
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    FILE.write_text(browser_types(), encoding="utf-8")
