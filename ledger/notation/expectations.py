"""What a decoder expected of a value, in plain words."""

import re

_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def expected_by(error: Exception, **words: str) -> str:
    """`error` is msgspec's. `words` are for a format that has its own name for a type."""
    wanted = re.split(", got| - at ", str(error).removeprefix("Expected "))[0]
    wanted = wanted.replace(" | null", "").replace("int | float", "float")
    wanted = re.sub(r"[a-z]+", lambda word: (_WORDS | words).get(word[0], word[0]), wanted)
    return wanted.replace("`", "").replace("|", "or")
