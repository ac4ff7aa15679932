"""Prints the seconds of `rebuild`, and of the eventsourcing package replaying as many events:
python replay_rates.py CAMPAIGN FOLDER

The package gets an easy task: one small kind of event, on aggregates of 1,000 events each.
"""

import json
import sys
import time
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from ledger import Campaign

EACH = 1_000


class Agent(Aggregate):
    def __init__(self):
        self.wounds = 0

    @event("Hit")
    def hit(self, damage, location):
        self.wounds += damage


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(path, folder):
    campaign = Campaign.open(path)
    store = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(folder / "peer.db")}
    peer, agents = Application(env=store), []
    for start in range(0, campaign.events, EACH):
        agent = Agent()
        for _ in range(min(EACH, campaign.events - start) - 1):
            agent.hit(3, "left-knee")
        peer.save(agent)
        agents.append(agent.id)
    rounds = [
        (seconds(campaign.rebuild), seconds(lambda: [peer.repository.get(a) for a in agents]))
        for _ in range(3)
    ]
    print(json.dumps([min(times) for times in zip(*rounds, strict=True)]))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
