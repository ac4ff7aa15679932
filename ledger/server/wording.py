"""Answering in a screen's words, refusals included."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ledger.errors import Refused
from ledger.notation.voice import for_a_screen, plainly
from ledger.rules.looks import labels_of
from ledger.rules.schema import Ruleset
from ledger.verbs.playing import VERBS
from ledger.verbs.wording import label_for

_LABELS = {each.label: label_for(each) for verb in VERBS.values() for each in verb.inputs}
_LABELS["Unset"] = "Take away"


@contextmanager
def in_a_screens_words(rules: Ruleset) -> Iterator[None]:
    with for_a_screen(labels_of(rules)):
        try:
            yield
        except Refused as refusal:
            raise worded(refusal) from None


def worded(refusal: Refused) -> Refused:
    refusal.message = shown(refusal.message)
    refusal.hint = refusal.hint and shown(refusal.hint)
    if any(remedy.inputs.get("alive") for remedy in refusal.remedies):
        refusal.hint = "“They live after all”, under ⋯, overrules that."
    return refusal


def shown(sentence: str) -> str:
    """With each input and each number under the label that the screen gives it."""
    return re.sub(
        "“([^“”]+)”", lambda label: f"“{_LABELS.get(label[1], label[1])}”", plainly(sentence)
    )
