"""The input of `reveal`: hidden characters, or else the id of one action or injury."""

import re

from ledger.errors import Refused
from ledger.inputs.form import Form
from ledger.model.terms import action_of, secret_of
from ledger.notation.text import quoted

_ID = re.compile(r"#?([1-9][0-9]{0,8}(\.[0-9]{1,9}){0,2})")


def bind_revelation(form: Form) -> None:
    typed, now = form.take("target"), form.names.now
    words = [str(each).strip() for each in (typed if isinstance(typed, list | tuple) else [typed])]
    if typed is None or not words:
        if form.fresh:
            raise Refused("Nothing to reveal was given.", "give a name or an id.", "missing")
        return
    ids = [found[1] for each in words if not now.named(each) and (found := _ID.fullmatch(each))]
    characters = [each for each in ids if now.find(each) and not _is_an_injury(form, each)]
    if len(ids) == len(characters):
        named = [f"#{each}" if each in characters else each for each in words]
        form.set(targets=form.names.many(named), of=None)
    elif words[1:]:
        raise Refused("An action or an injury is revealed by itself.", "give one id at a time.")
    else:
        form.set(targets=(), of=_secret_named(form, ids[0]))


def _is_an_injury(form: Form, id: str) -> bool:
    return form.names.now.secrets.cover(id)


def _secret_named(form: Form, id: str) -> str:
    """An injury that a secret brought on later stands for that secret."""
    now = form.names.now
    injuries = (each.injury(id) for each in now.board.values())
    secret = next((each.secret for each in injuries if each and each.secret), None)
    secret = secret or (secret_of(id) if "." in id else id)
    kept = now.secrets.kept_by(action_of(secret))
    if secret != getattr(form.command, "of", None) and not (
        secret in kept if "." in secret else kept
    ):
        raise Refused(f"{quoted(id)} is no secret, or has been revealed.", cause="not-allowed")
    return secret
