"""Events are numbered 1, 2, 3 and so on. A log that is not is damaged, though every hash holds."""

import json
from pathlib import Path

import forgery
import pytest
from tabletop import Table

# Given the true numbers, the false ones and the first place that holds one.
MISCOUNTS = {
    "from 0": lambda seqs: ([n - 1 for n in seqs], 1),
    "from 2": lambda seqs: ([n + 1 for n in seqs], 1),
    "one skipped": lambda seqs: ([n + (n >= 4) for n in seqs], 4),
    "the last skipped": lambda seqs: ([*seqs[:-1], seqs[-1] + 1], seqs[-1]),
    "one repeated": lambda seqs: ([n - (n >= 4) for n in seqs], 4),
    "the last repeated": lambda seqs: ([*seqs[:-1], seqs[-2]], seqs[-1]),
    "one renumbered": lambda seqs: ([99 if n == 4 else n for n in seqs], 4),
    "two exchanged": lambda seqs: ([{4: 5, 5: 4}.get(n, n) for n in seqs], 4),
}


def miscounted(table, miscount):
    """Its events, hashed again under the false numbers, and the first that is out of place."""
    table.play("hit mara 6 --location 35 --save 12", "tick 1m", "export log.jsonl")
    events, previous = forgery.read("log.jsonl"), "0" * 64
    numbers, first_bad = MISCOUNTS[miscount](range(1, len(events) + 1))
    for event, seq in zip(events, numbers, strict=True):
        event["seq"] = seq
        previous = event["hash"] = forgery.hash_of(previous, event)
    return events, first_bad


def where_the_chain_fails(result):
    verdict = json.loads(result.stdout)
    status = {check["name"]: check["status"] for check in verdict["checks"]}
    assert (result.exit_code, status["chain"]) == (1, "failed")
    return verdict["first_bad_event"]


@pytest.mark.parametrize("miscount", MISCOUNTS)
def test_a_miscounted_export_fails_at_its_first_false_number_and_is_not_imported(mara, miscount):
    events, first_bad = miscounted(mara, miscount)
    forgery.write("forged.jsonl", events)
    copy = Table("copy.db")
    assert where_the_chain_fails(copy.invoke("verify --file forged.jsonl --json")) == first_bad
    assert copy.invoke("import forged.jsonl").exit_code == 1
    assert not Path("copy.db").exists()


@pytest.mark.parametrize("miscount", ["from 2", "one skipped", "the last skipped"])
def test_a_miscounted_campaign_fails_and_is_neither_copied_nor_rebuilt(mara, miscount):
    events, first_bad = miscounted(mara, miscount)
    mara.sql("DROP TRIGGER events_no_update")
    for seq, event in reversed(list(enumerate(events, 1))):
        renumber = "UPDATE events SET seq = ?, hash = ? WHERE seq = ?"
        mara.sql(renumber, event["seq"], event["hash"], seq)
    assert where_the_chain_fails(mara.invoke("verify --json")) == first_bad
    for line in ("export copy.jsonl", "backup copy.db", "rebuild"):
        assert mara.invoke(line).exit_code == 1, line
    assert list(Path().glob("copy.*")) == []
