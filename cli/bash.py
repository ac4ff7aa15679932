"""Completion for bash, which puts a suggestion on the line exactly as it is given."""

import os
import re

from click.shell_completion import BashComplete, CompletionItem, add_completion_class

_SPECIAL = {"": r"[^\w.,+=/@%:-]", '"': r'["$`\\]', "'": r"(?!)"}


class QuotingComplete(BashComplete):
    def format_completion(self, item: "CompletionItem") -> str:
        if item.type != "plain":
            return super().format_completion(item)
        words, index = os.environ["COMP_WORDS"].split("\n"), int(os.environ["COMP_CWORD"])
        opening = "".join(words[index : index + 1])[:1]
        quote = opening if opening in _SPECIAL else ""
        word = re.sub(_SPECIAL[quote], r"\\\g<0>", str(item.value))
        if quote == "'":
            word = word.replace("'", "'\\''")
        # click's script reads it with `read`, which takes one layer of backslashes off.
        return "plain," + word.replace("\\", "\\\\")


def quote_completions() -> None:
    add_completion_class(QuotingComplete)
