"""An event's shape cannot change by accident. After raising its version, run this file."""

import hashlib
import json
from pathlib import Path

import msgspec

from ledger.model.commands import BLANKS
from ledger.model.records import Play
from ledger.store import codec

KEPT = Path(__file__).with_name("event_shapes.json")


def bare(schema):
    if isinstance(schema, dict):
        prose = {key for key in ("title", "description") if isinstance(schema.get(key), str)}
        return {key: bare(value) for key, value in schema.items() if key not in prose}
    return [bare(each) for each in schema] if isinstance(schema, list) else schema


def shapes():
    def played(command):
        fields = [(f.encode_name, f.type) for f in msgspec.structs.fields(Play)[1:]]
        return msgspec.defstruct("Play", [("command", type(command)), *fields])

    found = {f"{name} {version}": shape for shape, (name, version) in codec.TYPES.items()}
    found |= {f"{c.kind}_played {c.version}": played(c) for c in BLANKS.values()}
    texts = {name: json.dumps(bare(msgspec.json.schema(shape))) for name, shape in found.items()}
    return {name: hashlib.sha256(text.encode()).hexdigest()[:12] for name, text in texts.items()}


def test_no_event_has_changed_shape_under_the_same_version():
    assert shapes().items() <= json.loads(KEPT.read_text()).items()


def test_no_event_holds_a_struct_of_the_live_state():
    from ledger.model import state

    live = {
        name
        for name, value in vars(state).items()
        if getattr(value, "__module__", "") == state.__name__
    }
    assert "Character" in live
    assert live.isdisjoint(msgspec.json.schema_components([*codec.TYPES, Play])[1])


if __name__ == "__main__":
    kept = json.loads(KEPT.read_text()) if KEPT.exists() else {}
    KEPT.write_text(json.dumps(shapes() | kept, indent=0, sort_keys=True) + "\n")
