"""Work at two sizes, one ten times the other: python growth.py FOLDER MEDIUM SMALL

It prints a line of JSON for each measure: its name, and the seconds at the large and small size.
Everything is timed inside this process, so start-up flatters nothing.
"""

import gc
import json
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import mean

from click.testing import CliRunner
from timing import in_turns, seconds

from ledger import Campaign
from ledger.cli.main import root

TOUGH = {"vitality": 0, "wounds": 100_000, "fort": 0}
SCAR = {"location": "left-knee", "save": 1}


@contextmanager
def started(path):
    campaign = Campaign.create(path, rules="spycraft")
    with campaign.transaction():
        campaign.start_session()
        campaign.add("Mara", TOUGH)
        yield campaign


def amending(campaign, action, **inputs):
    def work():
        campaign.amend(action, **inputs)
        campaign.undo()

    return work


def weekly_game(path):
    campaign, export = Campaign.open(path), path.with_suffix(".jsonl")

    def import_():
        Campaign.from_export(export, copy := path.with_suffix(".copy"))
        copy.unlink()

    return {
        "`rebuild`": campaign.rebuild,
        "`verify`": campaign.verify,
        "`export`": lambda: campaign.export(export, overwrite=True),
        "`import`": import_,
    }


def run(path):
    """Its seconds."""
    copy = str(path.with_suffix(".run"))
    Path(copy).unlink(missing_ok=True)
    Campaign.create(copy, rules="spycraft")
    words = ["--db", copy, "run", str(path.with_suffix(".txt")), "--yes"]
    return seconds(lambda: check_done(CliRunner().invoke(root, words)))


def check_done(result):
    if result.exit_code:
        sys.exit(result.output)


def deep_correction(path, size):
    """A scar on the first hit changes every attack that follows."""
    with started(path) as campaign:
        campaign.add("Post", TOUGH)
        first = campaign.hit("Mara", 5, location="chest", save=20).action
        for number in range(size):
            campaign.attack("Mara", "Post", roll=2 + number % 17)
        campaign.amend(first, save=1)
    return {"`dice` after one deep correction": campaign.dice}


def many_shots(path, size):
    with started(path) as campaign:
        campaign.hit("Mara", [3] * size)
        campaign.end_session()
    return {
        "`verify` after one hit of many shots, with the ledger's dice": campaign.verify,
        "`why` of that hit": lambda: campaign.why(4),
    }


def many_undos(path, size):
    with started(path) as campaign:
        for _ in range(size):
            campaign.hit("Mara", 1, location="none")
        for step in (campaign.undo, campaign.redo):
            for _ in range(size):
                step()
    return {"`verify` after a run of undos, and of redos": campaign.verify}


def mooks(path, size):
    """Four to a session. Half of them die, half get well, and none is dismissed."""
    with started(path) as campaign:
        first = campaign.hit("Mara", 5, location="left-knee", save=20).action
        for fight in range(size // 4):
            campaign.add("mook", {"vitality": 4, "wounds": 8}, npc=True, count=4)
            for number in range(1, 5):
                name = f"mook-{4 * fight + number}"
                campaign.hit(name, 30 if number % 2 else 6, location="chest", save=20)
                campaign.hit("Mara", 2, by=name, location="none")
                campaign.tick("1r")
            campaign.tick("1w")
            campaign.end_session()
            campaign.start_session()
    page = path.with_suffix(".html")
    return {
        "`report --gm`, mooks never dismissed": lambda: campaign.report(
            page, gm=True, overwrite=True
        ),
        "`verify`, mooks never dismissed": campaign.verify,
        "`amend` of the first hit, mooks never dismissed": amending(campaign, first, save=1),
    }


def scars(path, size):
    with started(path) as campaign:
        for _ in range(size):
            campaign.hit("Mara", 2, **SCAR)
            campaign.ruling("Mara", penalties={"physical": -1}, lasts="1d")
            campaign.tick("1w")
    return {"`history`, many scars": lambda: campaign.history("Mara")}


def chained(path, size):
    """Each hit is put before the one that was put there last."""
    with started(path) as campaign:
        before = campaign.hit("Mara", 1, location="none").action
        for _ in range(size):
            before = campaign.hit("Mara", 1, location="none", before=before).action

    def one_more():
        campaign.hit("Mara", 1, location="none", before=before)
        campaign.undo()

    return {"One more `--before` on a chain": one_more, "`log` of that chain": campaign.log}


def deep_pool(path, size):
    with started(path) as campaign:
        campaign.add("M", {"vitality": 0, "wounds": size})
        campaign.add("Scarred", TOUGH)
        campaign.hit("Scarred", [1] * size, location=["left-knee"] * size, save=[1] * size)
    return {
        "`odds hit M 2d100`, many wound points": lambda: campaign.hit_odds("M", "2d100"),
        "`odds hit M 2d100`, many injuries": lambda: campaign.hit_odds("Scarred", "2d100"),
    }


LARGE = {
    deep_correction: 50_000,
    many_shots: 1_000,
    many_undos: 2_000,
    mooks: 1_200,
    scars: 1_000,
    chained: 1_000,
    deep_pool: 1_000,
}


def compare(large, small, size, rounds=5):
    for measure in large:
        took = in_turns(large[measure], small[measure], rounds=rounds)
        print(json.dumps([f"{measure} ({size})", *took]), flush=True)


def main(folder, medium, small):
    gc.set_threshold(100_000)  # as the command does
    compare(weekly_game(medium), weekly_game(small), "medium", rounds=2)
    # The small one gets as much time in all, so that a busy moment is as likely to fall on it.
    took = [run(path) for path in (*[small] * 5, medium, *[small] * 5)]
    print(json.dumps(["`run` (medium)", took.pop(5), mean(took)]), flush=True)
    for case, size in LARGE.items():
        works = (case(folder / f"{case.__name__}-{n}.db", n) for n in (size, size // 10))
        compare(*works, f"{size:,}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
