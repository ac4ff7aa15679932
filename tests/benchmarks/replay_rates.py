"""Prints the seconds of the eventsourcing package replaying as many events as a campaign has, and
of `rebuild` without and with its check of the chain: python replay_rates.py CAMPAIGN FOLDER

The package gets an easy task: one small kind of event, on aggregates of 1,000 events each.
"""

import json
import sys
from pathlib import Path

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from timing import in_turns

from ledger import Campaign
from ledger.store.database import Database
from ledger.story.cache import save_story
from ledger.story.rebuild import replay

EACH = 1_000


class Agent(Aggregate):
    def __init__(self):
        self.wounds = 0

    @event("Hit")
    def hit(self, damage, location):
        self.wounds += damage


def rebuild_unchecked(path):
    with Database(path).open(write=True) as tables:
        save_story(tables, replay(tables, tables.log.size), afresh=True)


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
    works = (
        lambda: [peer.repository.get(agent) for agent in agents],
        lambda: rebuild_unchecked(path),
        campaign.rebuild,
    )
    print(json.dumps(in_turns(*works)))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
