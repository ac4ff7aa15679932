"""Looking back, in a weekly game of many sessions and of a tenth: python past.py FOLDER SESSIONS

It prints a line of JSON for each measure: its name, two times in seconds, and the most that their
ratio may be. Both games begin alike, so the first agent's life is as long in each.
"""

import json
import sys
from functools import partial
from pathlib import Path

from campaigns import Club
from figures import ledger
from served import Served
from timing import in_turns

from ledger import Campaign


def build(path, sessions):
    """The campaign, and the action that gave its first agent a scar. No other has that
    scar, or his new name."""
    club = Club(Campaign.create(path, rules="spycraft"))
    with club.campaign.transaction():
        club.week(1)
        scar = club.campaign.ruling("Agent1", name="Duelling scar").action
        club.campaign.edit("Agent1", name="Abelard")
        for week in range(2, sessions + 1):
            club.week(week)
    return club.campaign, scar


def looks(campaign, scar, site):
    """Each step of the replay is of a session in the middle."""
    middle = [each.action for each in campaign.replay(len(campaign.sessions()) // 2)][::10]

    def replay(how):
        return lambda: [site.get(f"step?at={action}{how}") for action in middle]

    return {
        "One character's sheet, on the screen": partial(site.get, "character/Abelard"),
        "`history`": partial(campaign.history, "Abelard"),
        "`why` of a scar": partial(campaign.why, scar),
        "`why` of a character": partial(campaign.trace, "Abelard"),
        "A search for the name of one who left long ago": partial(site.get, "story?find=Abelard"),
        "A search for an injury that only one has had": partial(site.get, "story?find=duelling"),
        "A search for a common injury": partial(site.get, "story?find=knee"),
        "A step of the replay, as corrected": replay(""),
        "A step of the replay, as played": replay("&as_played"),
    }


def main(folder, sessions):
    paths = {size: folder / f"past-{size}.db" for size in (sessions, sessions // 10)}
    games = [build(path, size) for size, path in paths.items()]
    sites = [Served(ledger(path, "serve --json --port 0")) for path in paths.values()]
    large, small = (looks(*game, site) for game, site in zip(games, sites, strict=True))
    for measure in large:
        took = in_turns(large[measure], small[measure])
        print(json.dumps([f"{measure}, against a tenth", *took, 3]), flush=True)

    def timeline():
        """A write comes first, or the server would have kept the last one."""
        sites[0].post("roll", dice="1d6")
        return sites[0].get("timeline")

    took = in_turns(timeline, games[0][0].rebuild)
    print(
        json.dumps([f"The whole timeline of {sessions} sessions, against `rebuild`", *took, 0.25])
    )
    for site in sites:
        site.stop()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
