"""The players' page, read without a browser."""

import json
import re
from pathlib import Path


def page_at(campaign, frame, gm=False):
    """Each card by its name, with its `record`, as report.js finds it."""
    campaign.report("page.html", gm=gm, overwrite=True)
    data = json.loads(re.search(r'id="data">(.*?)</script>', Path("page.html").read_text())[1])

    def look(place):
        if not isinstance(value := data["shared"][place], list):
            return value
        fields, items = data["shapes"][value[0]], [look(each) for each in value[1:]]
        return dict(zip(fields, items, strict=True)) if fields else items

    cards = {}
    for track in data["characters"]:
        states = [state for state in track["states"] if state[0] <= frame]
        if states and (card := look(states[-1][1])):
            record = {key: look(entry) for at, key, _, entry in track["record"] if at <= frame}
            cards[card["name"]] = card | {"record": record}
    return cards
