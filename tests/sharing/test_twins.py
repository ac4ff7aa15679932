"""Two campaigns that differ only in secrets with no symptom look the same to a player.

A line that begins with ? is played in one twin alone. `name = line` lets later lines say @name.
"""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from tabletop import Table

from ledger.server.routes import ROUTES

PADDING = 230  # So that no other number looks like an action's, and they cross a chapter's end.
PLANTED = re.compile("hush", re.IGNORECASE)
AILMENT = """
[[afflictions]]
name = "hush fever"
onset = "1d4 minutes"
save = { target = 12 }
cured_by = ["hush-root"]
stages = [
  { lasts = "7m", penalties.hush = -1, note = "Hush." },
  { lasts = "1d4 hours", conditions = ["hushed"], movement = 0.5, leaves.conditions = ["hushing"] },
  { lasts = "9y", steps = [{ give = { injury = "Hush mark", part = "head", lasts = "2d" } }] },
]
"""
EVENINGS = [
    """
    session start
    ?rules adopt ill.toml
    ?add Hushling {stats} --npc --secret --count 2
    hit Ila {hurt}
    ?fever = afflict Ila 'hush fever' --secret --story Hush --rolls 3
    ?curse = ruling Bo --name 'Hush curse' --location head --penalty hush=-2 {deadly}
    ?condition Ila,Bo prone --for 5m --secret
    ?roll d20 --by Bo --roll 7 --secret --note Hush
    ?hit Hushling-1 {hurt}
    ruling Bo --name Gash --bleed 1 --for 6m
    first = tick 20m
    ?settle Ila 2 --rolls 1 --yes
    ?dispute @fever --note Hush
    condition Ila prone
    """,
    """
    ?amend @fever --rolls 1 --yes
    ?amend @curse --name 'Hush hex' --yes
    ?undo
    ?redo
    tick 3h
    ?settle Ila 3 --yes
    ?amend @first --rolls 4,2 --yes
    heal Bo {pool}=1
    slip = ruling Ila --name Sprain --for 2d
    ?aid Bo hush-hex 'hush amulet'
    ?turn Hushling-2
    session end
    ?ruling Ila --name 'Hush scar' --secret
    """,
    """
    session start
    amend @slip --name Wrench --yes
    ?cure = treat Bo --with hush-charm
    ?void @cure --yes
    tick 3d
    ?shown = reveal @curse
    ?undo
    ?void @fever --yes
    ?restore @fever --yes
    ?recover Ila hush-fever
    ?dismiss Hushling-1 Hushling-2
    ?ruling Bo --name Hush --secret --before @slip --yes
    condition Bo soaked
    """,
]
DEADLY = "--fatal-in 90d --cured-by hush-charm --secret"
GAMES = {
    "5e": ("hp=40", "9", "hp"),
    "spycraft": ("vitality=6 wounds=30", "9 --location 76 --save 2", "wounds"),
    "living-and-dying": ("hp=60", "8 --location left-thigh", "hp"),
}
ENTRIES = [
    ("hit", {"target": "Hushling-1", "damage": 1}),
    ("hit", {"target": "Hushlin", "damage": 1}),
    ("hit", {"damage": 900, "answers": {}}),
    ("treat", {"treatment": "hush-root"}),
    ("condition", {"word": "hushed", "end": True}),
    ("condition", {"word": "dizzy", "secret": True}),
    ("settle", {"total": 3}),
    ("save", {"face": 3, "target": "Hushling-2"}),
    ("dispute", {"action": 3, "note": ""}),
    ("add_word", {"word": "heron"}),
    ("edit", {"stats": {"hush": 1}}),
    ("heal", {"pools": 1}),
    ("turn", {}),
    ("undo", {}),
    ("join", {}),
]
UNHURRIED = "from ledger import limits; limits.REQUESTS.update(player=9999, table=9999)"
BEYOND_COMPARE = {"events", "upto", "version", "rules", "position", "start", "end", "proposal"}


class Twin:
    def __init__(self, path, has_secrets):
        self.table, self.has_secrets = Table(path), has_secrets
        self.labels, self.open, self.secret = {}, [], []

    def play(self, evening):
        for line in filter(None, map(str.strip, evening.splitlines())):
            if line.startswith("?") and not self.has_secrets:
                continue
            label, _, words = line.lstrip("?").rpartition(" = ")
            words = re.sub(r"@(\w+)", lambda name: str(self.labels[name[1]]), words)
            self.labels[label] = action = self.table.act(words)
            (self.secret if line.startswith("?") else self.open).append(action)

    def alike(self, value):
        """Apart from hashes, times, ids and the log's length."""
        if isinstance(value, dict):
            counted = BEYOND_COMPARE | ({"id"} if "of_a_roll" in value else set())
            return {key: self.alike(each) for key, each in value.items() if key not in counted}
        if isinstance(value, list):
            return [*map(self.alike, value)]
        if isinstance(value, float):
            return "a place" if value not in (0.5, 1.0) else value
        text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z|\S*[0-9a-f]{16}\S*", "…", str(value))
        ours = {str(action): f"<{n}>" for n, action in enumerate(self.open)}
        return re.sub(r"(?<![\d.])\d{3}(?!\d)", lambda id: ours.get(id[0], id[0]), text)

    def answers(self, site):
        """Of every route that a player or the table may read."""
        moments = [f"?at={action}" for action in self.open]
        names = ["Ila", "Bo", "Ogre", "Hushling-1", "Hush"]
        queries = {
            "status": ["", "?all=1", "?session=1", *moments],
            "sheet/{name:path}": [f"{name}{when}" for name in names for when in ("", moments[2])],
            **dict.fromkeys(("history/{name:path}", "character/{name:path}"), names),
            "log": ["", "?all=1", "?character=Bo", "?character=Ila", "?find=hush", "?find=scar"],
            "why/{action}": [*map(str, self.open)],
            "step": moments + [f"{each}&as_played=1" for each in moments[-2:]],
            "story": ["", moments[0], "?find=hush", "?find=head", "?who=Bo", "?who=Hushling-2"],
            "notices": ["?since=0"],
            "holds": [f"?receipt={quote(self.table.campaign.receipt())}"],
            **dict.fromkeys(("screen", "timeline", "forms", "version"), ("",)),
        }
        readable = {r.path for r in ROUTES if r.method == "GET" and "nobody" not in r.handlers}
        for_players = {r.path for r in ROUTES if r.path in readable and "player" in r.handlers}
        assert for_players == {f"/api/{path}" for path in (*queries, "events")}
        for path, asked in queries.items():
            for number, query in enumerate(asked):
                for who in ("Ila", "Bo", "table") if len(asked) < 3 else ("Ila",):
                    reply = site.ask(who, path.partition("{")[0] + query)
                    yield (who, path, number), (reply.status, self.alike(reply.json))

    def shared(self):
        campaign = self.table.campaign
        for session in campaign.sessions():
            yield ("recap", session.session), self.alike(campaign.recap(session.session).parts)
        campaign.report("page.html", overwrite=True)
        page = Path("page.html").read_text("utf-8")
        assert not PLANTED.search(page)
        data = re.search(r"<script[^>]*application/json[^>]*>(.*?)</script>", page, re.DOTALL)
        yield ("page",), self.alike(unpacked(json.loads(data[1])))


def unpacked(data):
    def item(place):
        found = data["shared"][place]
        return [item(each) for each in found[1:]] if isinstance(found, list) else found

    lives = [
        [each["id"], [[*entry[:-1], item(entry[-1])] for entry in each["states"] + each["record"]]]
        for each in data["characters"]
    ]
    return [data["frames"], lives, item(data["timeline"]), data["notes"]]


@pytest.mark.parametrize("game", GAMES)
def test_a_player_cannot_tell_the_twins_apart(serve, game):
    stats, hurt, pool = GAMES[game]
    Path("ill.toml").write_text(
        Table("none.db").say(f"rules show {game} --toml") + AILMENT, "utf-8"
    )
    start = Table("plain.db", game, "--set=dice=table", "--set=players_enter=true")
    start.play(f"add Ila {stats}", f"add Bo {stats}", f"add Ogre {stats} --npc")
    with (campaign := start.campaign).transaction():
        for number in range(PADDING):
            campaign.edit("Ogre", {pool: 50 + number % 2})
    twins = [Twin("plain.db", False), Twin(shutil.copy("plain.db", "secret.db"), True)]
    sites = [serve(each.table, first=UNHURRIED) for each in twins]
    for evening in EVENINGS:
        seen = []
        for twin, site in zip(twins, sites, strict=True):
            twin.play(evening.format(stats=stats, hurt=hurt, pool=pool, deadly=DEADLY))
            seen.append(dict([*twin.answers(site), *twin.shared()]))
        for asked in seen[0]:
            assert seen[1][asked] == seen[0][asked], asked
    for action in twins[1].secret:
        assert sites[1].ask("Ila", f"why/{action}").status == 403
        for path in (f"step?at={action}", f"status?at={action}", f"story?at={action}"):
            assert not PLANTED.search(sites[1].ask("Bo", path).data.decode()), path
    assert PLANTED.search(sites[1].ask("gm", "screen").data.decode())
    writable = {r.path for r in ROUTES if r.method == "POST" and "player" in r.handlers}
    assert writable == {f"/api/{verb}" for verb, _ in ENTRIES}
    for verb, body in ENTRIES:
        replies = [site.ask("Bo", verb, body) for site in sites]
        for twin, reply in zip(twins, replies, strict=True):
            twin.open += filter(None, [reply.json.get("action")])
        plain, secret = ((r.status, t.alike(r.json)) for t, r in zip(twins, replies, strict=True))
        assert secret == plain, (verb, body)
