"""Has an earlier release play random campaigns, and verifies each with this one.

A fault in an honest campaign is something that ledger/audit/old_engines.py lacks. The exports are
kept in FOLDER, and one that is already there is not played again. Exits 1 if any fails.
"""

import argparse
import subprocess
import sys
from collections import Counter
from pathlib import Path

import forgery

from ledger import Campaign

PLAYER = Path(__file__).with_name("awkward_play.py")


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the Python of an environment that holds that release")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--campaigns", type=int, default=40)
    parser.add_argument("--commands", type=int, default=600, help="in each campaign")
    parser.add_argument("--first-seed", type=int, default=1)
    return parser.parse_args()


def main(asked):
    asked.folder.mkdir(parents=True, exist_ok=True)
    totals, reasons = Counter(), Counter()
    for seed in range(asked.first_seed, asked.first_seed + asked.campaigns):
        export = asked.folder / f"{seed}.jsonl"
        if not export.exists():
            playing = [asked.python, PLAYER, str(seed), str(asked.commands), export]
            subprocess.run(playing, check=True)
        events, verdict = forgery.read(export), Campaign.verify_export(export)
        totals["campaigns"] += 1
        totals["actions"] += events[-1]["action"]
        totals["corrections"] += sum(event["type"] == "corrected" for event in events)
        totals["revisions"] += sum(event["type"].endswith("_played") for event in events)
        totals["failed"] += not verdict.ok
        reasons.update({each.reason: len(each.actions) for each in verdict.excused})
        print(f"{export}: {'ok' if verdict.ok else 'FAILED'}", flush=True)
        for fault in (fault for check in verdict.checks for fault in check.faults[:5]):
            print(f"  event {fault.event}: {fault.message}")
    print(", ".join(f"{count:,} {what}" for what, count in totals.items()))
    for reason, count in reasons.most_common():
        print(f"{count:6,} excused: {reason}")
    return 1 if totals["failed"] else 0


if __name__ == "__main__":
    sys.exit(main(arguments()))
