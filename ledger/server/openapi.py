"""The OpenAPI document, made from the routes' own types."""

import re
from collections.abc import Iterable
from importlib.metadata import version
from inspect import cleandoc
from types import UnionType
from typing import Any, get_args

import msgspec
from starlette.responses import FileResponse

from ledger.server.replies import ConsentAsked, DieAsked, Problem
from ledger.server.requests import Writing
from ledger.server.route import Route
from ledger.server.streams import Subscription
from ledger.sharing.audience import hidden_fields

Json = dict[str, Any]
_ABOUT = """\
The routes tagged `promised` keep working in later releases; those tagged `screens` may change.
Keys may be added to any answer. In a request, a number or a switch may also be written as text."""
_NOT_JSON = {Subscription: "text/event-stream", FileResponse: "application/octet-stream"}
_QUESTIONS = [ConsentAsked, DieAsked]
_PROBLEMS = {
    "401": "No key, or a wrong one.",
    "403": "This key, host or origin may not do that.",
    "404": "There is no such thing.",
    "413": "The request is too long.",
    "422": "Refused. Nothing was written.",
    "429": "Too many requests, or too many streams.",
    "503": "The campaign cannot be reached.",
}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "One for each intention, kept through its questions and retries.",
    "schema": {"type": "string"},
}


def document_of(routes: Iterable[Route]) -> Json:
    routes = list(routes)
    kinds = [Problem, *_QUESTIONS]
    for route in routes:
        kinds += [*_answers(route), *(_requests(route) if route.method == "POST" else ())]
    kinds = [kind for kind in dict.fromkeys(kinds) if kind not in _NOT_JSON]
    schemas, components = msgspec.json.schema_components(
        kinds, ref_template="#/components/schemas/{name}"
    )
    _allow_hidden_fields(components)
    by_kind = dict(zip(kinds, schemas, strict=True))
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Injury Ledger",
            "version": version("injury-ledger"),
            "description": _ABOUT,
        },
        "security": [{"key": []}],
        "paths": {
            route.path.replace(":path", ""): {route.method.lower(): _operation(route, by_kind)}
            for route in routes
        },
        "components": {
            "schemas": components,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _requests(route: Route) -> list[Any]:
    return list(dict.fromkeys(handler.takes for handler in route.handlers.values()))


def _answers(route: Route) -> list[Any]:
    given = (handler.gives for handler in route.handlers.values())
    kinds = (get_args(each) if isinstance(each, UnionType) else [each] for each in given)
    return list(dict.fromkeys(kind for each in kinds for kind in each))


def _operation(route: Route, schemas: dict[Any, Json]) -> Json:
    def content(kinds: list[Any]) -> Json:
        if kinds[0] in _NOT_JSON:
            return {_NOT_JSON[kinds[0]]: {}}
        choices = [schemas[kind] for kind in kinds]
        return {"application/json": {"schema": {"anyOf": choices} if choices[1:] else choices[0]}}

    questions = _QUESTIONS if any(issubclass(each, Writing) for each in _requests(route)) else []
    responses = {"200": {"description": "Done.", "content": content(_answers(route) + questions)}}
    if questions:
        responses["409"] = {"description": "A question.", "content": content(questions)}
    for status, words in _PROBLEMS.items():
        responses[status] = {"description": words, "content": content([Problem])}
    operation: Json = {
        "description": cleandoc(route.about),
        "tags": ["promised" if route.promised else "screens"],
        "x-keys": list(route.handlers),
        "responses": responses,
    }
    if "nobody" in route.handlers:
        operation["security"] = []
    if route.method == "GET":
        return operation | {"parameters": _parameters(route)}
    body = {"content": content(_requests(route))}
    return operation | {"parameters": [_IDEMPOTENCY_KEY], "requestBody": body}


def _parameters(route: Route) -> list[Json]:
    in_path = re.findall(r"\{(\w+)", route.path)
    return [
        {
            "name": field.name,
            "in": "path" if field.name in in_path else "query",
            "required": field.required,
            "schema": msgspec.json.schema(field.type),
        }
        for field in msgspec.structs.fields(_requests(route)[0])
    ]


def _allow_hidden_fields(components: dict[str, Json]) -> None:
    """What a player may not see comes as null, or as an empty list or map."""
    for kind, names in hidden_fields().items():
        fields = components[kind.__name__]["properties"]
        for name in names:
            if fields[name].get("type") not in (None, "array", "object"):
                fields[name] = {"anyOf": [fields[name], {"type": "null"}]}
