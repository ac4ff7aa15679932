"""A request to the server never names a file there, whether by a form or by the command box."""

from ledger.errors import Refused
from ledger.notation.text import key, listed
from ledger.rules.loading import built_in
from ledger.verbs.playing import VERBS

FILE_INPUTS = {each.name for verb in VERBS.values() for each in verb.inputs if each.is_file}


def check_is_no_file(name: str, value: object) -> None:
    """For an input that would be read as a file, unless it names something that is built in."""
    words = {"calendar": ["gregorian"], "rules": built_in(), "ruleset": built_in()}.get(name, [])
    if value is not None and not (isinstance(value, str) and key(value) in words):
        instead = f"give {listed(words, 'or')}, or " if words else ""
        raise Refused(
            "A request cannot name a file on the server.",
            f"{instead}name it at a terminal on that computer.",
            input=name,
        )
