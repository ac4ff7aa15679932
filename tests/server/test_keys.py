"""Who may see and do what, over every route."""

import re
import time
from importlib.resources import files
from pathlib import Path

import pytest
from tabletop import Table

from ledger.server.routes import ROUTES

# Written out apart from the server's own list, so that a new route fails until it is put here.
OPEN = ["/", "/gm", "/player", "/table", "/peek", "/static/{name:path}", "/api/openapi.json"]
FOR_ANY_KEY = [
    *(f"/api/{name}" for name in ("events", "screen", "status", "log", "story", "holds", "join")),
    *(f"/api/{name}/{{name:path}}" for name in ("sheet", "history", "character")),
    *(f"/api/{name}" for name in ("version", "step", "timeline", "why/{action}")),
]
FOR_PLAYERS = [f"/api/{name}" for name in ("settle", "save", "dispute", "add_word", "forms")]
WHERE_PLAYERS_ENTER = [
    f"/api/{name}" for name in ("hit", "heal", "edit", "treat", "undo", "condition", "turn")
]
FOR_PLAYERS_ALONE = ["/api/notices"]
ACTIONS = """add dismiss recall aim attack miss roll tick rest recover ruling injure aid
    set_calendar set_rules adopt_rules amend void restore redo start_session end_session resolve
    afflict call design designs reveal {verb}"""
FOR_THE_GM = [
    *(f"/api/{name}" for name in ("games", "disputes", "recap", "invitations")),
    *(f"/api/{name}" for name in ("init", "revoke", "upload", "hand", "command")),
    *(f"/api/{name}" for name in ("correction_form", "foresee", "post", "webhook")),
    *(f"/api/{name}" for name in ("read_arrival", "arrive", "character_file")),
    *(f"/api/{name}" for name in ("party", "campaign", "read_table", "reckon", "download/{what}")),
    *(f"/api/{name}" for name in ACTIONS.split()),
]
ALLOWED = {
    None: OPEN,
    "wrong": OPEN,
    "table": OPEN + FOR_ANY_KEY,
    "Mara": OPEN + FOR_ANY_KEY + FOR_PLAYERS + FOR_PLAYERS_ALONE + WHERE_PLAYERS_ENTER,
    "gm": OPEN + FOR_ANY_KEY + FOR_PLAYERS + WHERE_PLAYERS_ENTER + FOR_THE_GM,
}
# An NPC's stats, damage and bonus, and the GM's notes.
PLANTED = ["7331", "7318", "4242", "917", "868", "HUSH"]
QUERIES = ["", "?all=1", "?at=6", "?session=1", "?character=Ogre", "?reach=9", "?at=999"]
QUERIES += ["?at=5&as_played", "?at=7", "?at=9", "?find=hush", "?who=Ogre", "?action=6", "?since=0"]
QUERIES += ["?at=16", "?at=17", "?at=19", "?since=30"]
BODIES = [
    {},
    {"target": "Ogre", "total": 3},
    {"target": "Ogr", "damage": 3, "dry_run": True},
    {"action": 3, "note": "no"},
    {"action": 7, "note": "no"},
    {"total": 99},
    {"total": 3},
    {"word": "heron"},
    {"damage": 1},
    {"word": "prone", "target": ["Mara", "Ogre"]},
    {"treatment": "patch"},
]


@pytest.fixture
def secrets(tmp_path):
    rules = (files("ledger.rules") / "builtin" / "spycraft.toml").read_text()
    rules = rules.replace("[screen]", '[screen]\nfor_players = ["patch"]')
    Path("patch.toml").write_text(
        f'{rules}[[treatments]]\nname = "patch"\nsteps = [{{ change.wounds = 1 }}]'
    )
    table = Table(tmp_path / "secrets.db", "patch.toml", "--set", "players_enter=true")
    table.play(
        "add Mara vitality=0 wounds=30 fort=4 --note HUSH",
        "add Ogre vitality=7331 wounds=4242 fort=917 --npc --note HUSH",
        "session start",
        "hit Ogre 13 --by Mara --note HUSH",
        "attack Ogre Mara --bonus 868 --roll 10 --defense 10 --damage 2 --location 76"
        " --save 20 --note HUSH",
        "hit Mara,Ogre 1 --critical --location 40,40 --save 20,20 --note HUSH",
        "ruling Ogre --penalty physical=-1 --note HUSH",
        "amend 7 --damage 2 --note HUSH --yes",
        "dispute 6 --note HUSH",
        "roll 1d20+868 --note HUSH",
        "tick 1m --note HUSH",
        "hit Ogre 1 --critical --location 40 --save later",
        "hit Mara 3 3 --by Ogre --location 18,76 --save later,later --note HUSH",
        "attack Mara Ogre --roll 3 --defense 868 --note HUSH",
        "attack Ogre Mara --bonus 868 --roll 10 --damage 1 --location none --note HUSH",
        "hit Mara 1d917 --rolls 1 --location none --note HUSH",
        "void 16 17 --note HUSH --yes",
        "hit Ogre 4242",
        "undo --note HUSH",
        "resolve 6 --note HUSH --answer No",
    )
    return table


def requests_for(route):
    blanks = {
        "/static/{name:path}": ["/static/server/screen/main.js"],
        "{name:path}": ["Mara", "Ogre", "Ogr", "nobody"],
        "{action}": range(1, 24),
        "{what}": ["report", "export", "backup"],
        "{verb}": ["nonsense"],
    }
    blank = next((each for each in blanks if each in route.path), None)
    paths = [route.path.replace(blank, str(w)) for w in blanks[blank]] if blank else [route.path]
    if route.method == "POST":
        return [(path, body) for path in paths for body in BODIES]
    return [(path + query, None) for path in paths for query in QUERIES]


def answers(site, who, route):
    """A route is closed to a key whatever is sent, and strangers may ask only so often."""
    requests = requests_for(route)
    for path, body in requests if route.path in ALLOWED[who] else (requests[0], requests[-1]):
        connection = site.connect()
        while (response := site.begin(connection, who, path, body)).status == 429:
            response.read()
            time.sleep(0.2)
        streams = "event-stream" in response.headers["content-type"]
        data = b"".join(response.readline() for _ in range(3)) if streams else response.read()
        connection.close()
        yield (path, body), response.status, data.decode("latin-1")


def without_hashes(text):
    """Nor wall times. Either may hold any digits by chance."""
    return re.sub(r"[0-9a-f-]{16,}|T\d\d:[\d:.]+", "", text)


def test_every_route_has_its_audience_stated_here():
    assert sorted(route.path for route in ROUTES) == sorted(ALLOWED["gm"] + FOR_PLAYERS_ALONE)


@pytest.mark.parametrize("who", ALLOWED)
def test_each_key_reaches_its_own_routes_and_only_the_gms_finds_a_secret(secrets, serve, who):
    site, found, before = serve(secrets), {}, secrets.campaign.events
    [(seed,)] = secrets.sql("SELECT secret FROM seeds")
    # Ending the session reveals its seed, so that comes last.
    for route in sorted(ROUTES, key=lambda route: route.path == "/api/end_session"):
        statuses = set()
        for asked, status, text in answers(site, who, route):
            statuses.add(status)
            assert seed not in text or route.path == "/api/end_session"
            assert site.keys["gm"] not in text
            found |= {word: asked for word in PLANTED if word in without_hashes(text)}
        if route.path in ALLOWED[who]:
            assert statuses - {401, 403}, route
        else:
            assert statuses == {403 if who in site.keys else 401}, route
        assert max(statuses) < 500
    assert found == {} if who != "gm" else sorted(found) == sorted(PLANTED)
    assert (secrets.campaign.events > before) == (who in ("gm", "Mara"))


def test_a_player_enters_nothing_unless_the_table_has_chosen_that(secrets, serve):
    secrets.play("rules set players_enter=false")
    site, before = serve(secrets), secrets.campaign.events
    for route in (each for each in ROUTES if each.path in WHERE_PLAYERS_ENTER):
        assert {status for _, status, _ in answers(site, "Mara", route)} == {403}, route
    assert secrets.campaign.events == before


def test_a_revoked_key_stops_at_once_and_its_stream_ends(mara, serve):
    site = serve(mara)
    # A phone's first look is itself news, so it comes before the stream.
    me = site.get("Mara", "screen")["me"]
    heard = site.stream("Mara")
    next(heard)
    site.post("gm", "revoke", id=me)
    assert list(heard) == []
    assert site.ask("Mara", "status").status == 401
    assert serve(mara).keys["Mara"] != site.keys["Mara"]


def test_new_keys_replace_every_one(mara, serve):
    old = serve(mara).keys
    assert not set(old.values()) & set(serve(mara, "--new-keys").keys.values())


def test_a_character_made_an_npc_takes_their_link_with_them(mara, serve):
    site = serve(mara)
    mara.play("edit Mara --npc wounds=4242")
    assert site.ask("Mara", "add_word", {"word": "heron"}).status == 403
    assert b"4242" not in site.ask("Mara", "sheet/Mara").data
