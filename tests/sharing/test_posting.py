from pathlib import Path

import pytest
from stand_in import SILENCE, TOKEN
from tabletop import Table, prose

FINE = (200, {}, {})
SAVED = f"https://discord.com/api/webhooks/123/{TOKEN}"


@pytest.fixture
def table():
    """Its recap is in three parts."""
    table = Table("t.db", "hit-points", "@everyone")
    table.play("add @here hp=9", "add Imp hp=77 --npc", "hit imp 3 --note 'mine alone'")
    table.play("ruling @here --name Hush --secret")
    table.play(*(f"ruling @here --name Cut{n} --story '{'<@&1> ow ' * 80}'" for n in range(3)))
    return table


@pytest.fixture
def pauses(monkeypatch):
    waited = []
    monkeypatch.setattr("time.sleep", lambda seconds: seconds and waited.append(seconds))
    return waited


def test_each_part_of_the_players_recap_is_one_request_that_can_mention_nobody(table, discord):
    answer = table.play("recap --post")
    assert discord.messages == answer["parts"] == table.campaign.recap().parts
    assert answer["posted"] == {"what": "recap", "parts": 3, "sent": [1, 2, 3]}
    for path, headers, body in discord.requests:
        assert path.endswith("?wait=true") and headers["User-Agent"].startswith("DiscordBot (")
        assert body["allowed_mentions"] == {"parse": []}
    said = " ".join(discord.messages)
    assert not any(words in said for words in ("@everyone", "@here", "<@&", "Hush", "mine alone"))
    assert "takes no --gm" in prose(table.refuses("recap --post --gm"))


def test_a_receipt_and_a_commitment_are_posted(table, discord):
    receipt = table.play("session end", "receipt --post")["receipt"]
    commitment = table.play("session start --post")["commitment"]
    assert f"`{receipt}`" in discord.messages[0] and f"`{commitment}`" in discord.messages[1]
    assert "still open" in table.refuses("session start --post")


def test_a_failure_says_which_parts_went_and_trying_again_sends_the_rest(table, discord):
    discord.answers = [FINE, (400, {"message": TOKEN}, {})]
    said = prose(table.refuses("recap --post"))
    assert "Of the recap's 3 parts, part 1 went" in said and TOKEN not in said
    assert table.play("recap --post")["posted"]["sent"] == [2, 3]
    assert discord.messages == table.campaign.recap().parts
    assert table.play("recap --post")["posted"]["sent"] == [1, 2, 3]


def test_a_session_begins_though_its_post_fails_and_the_same_command_posts_it(table, discord):
    table.play("session end")
    discord.answers = [(503, {}, {})]
    failed = table.invoke("session start --post")
    assert (
        failed.exit_code == 1 and "begins" in failed.stdout and "Nothing was" not in failed.stderr
    )
    table.play("session start --post")
    *_, latest = sessions = table.campaign.sessions()
    assert len(sessions) == 2 and latest.commitment in discord.messages[0]


def test_it_waits_as_long_as_discord_asks(table, discord, pauses):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    discord.answers = [
        (429, {"retry_after": 0.25}, {}),
        (200, {}, spent),
        (429, "", {"Retry-After": "2"}),
    ]
    table.play("recap --post")
    assert pauses == [0.25, 1.5, 2] and len(discord.messages) == 3


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([(429, {"retry_after": 64.2}, {})], "a wait of 65 seconds. The receipt was not posted"),
        ([(429, {"retry_after": 1}, {})] * 3, "a wait of 1 second"),
        ([(404, {}, {})], "it has been deleted"),
        ([(302, {}, {"Location": "/elsewhere"})], "error 302"),
        ([SILENCE], "The receipt may or may not have arrived"),
    ],
)
def test_each_failure_names_its_cause_and_never_the_address(table, discord, pauses, answers, words):
    discord.answers = [*answers]
    said = prose(table.refuses("receipt --post"))
    assert words in said and TOKEN not in said and len(discord.requests) == len(answers)


@pytest.mark.parametrize(
    "address",
    [
        "",
        f"file:///{TOKEN}",
        f"http://example.invalid/{TOKEN}",
        f"https://a b/{TOKEN}",
        f"https://a:b/{TOKEN}",
    ],
)
def test_with_no_good_address_no_session_begins(table, discord, monkeypatch, address):
    monkeypatch.setenv("INJURY_LEDGER_WEBHOOK", address)
    table.play("session end")
    said = table.refuses("session start --post")
    assert "INJURY_LEDGER_WEBHOOK" in said and TOKEN not in said and discord.requests == []


def test_nothing_is_posted_that_could_yet_be_rolled_back(table, discord):
    assert "inside a run" in prose(table.refuses("run -", "session end\nrecap --post\n"))
    assert discord.requests == []


def test_a_request_that_is_sent_again_posts_once(table, discord, serve):
    site = serve(table)
    replies = [site.ask("gm", "post", {"what": "receipt"}, Idempotency_Key="a") for _ in range(2)]
    assert replies[0].json == replies[1].json and len(discord.messages) == 1
    assert site.ask("@here", "post", {"what": "receipt"}).status == 403


@pytest.mark.parametrize(
    "address",
    [
        f"http://discord.com/api/webhooks/1/{TOKEN}",
        f"https://discord.com.example.org/api/webhooks/1/{TOKEN}",
        f"https://discord.com@example.org/api/webhooks/1/{TOKEN}",
        f"https://discord.com/api/webhooks/1/{TOKEN}/../../users",
        f"https://127.0.0.1/api/webhooks/1/{TOKEN}",
    ],
)
def test_the_screen_takes_only_discords_own_addresses(table, serve, address):
    reply = serve(table).ask("gm", "webhook", {"address": address})
    assert reply.status == 422 and TOKEN not in reply.data.decode()


def test_a_saved_address_is_used_and_is_in_nothing_that_leaves(table, discord, serve, monkeypatch):
    monkeypatch.delenv("INJURY_LEDGER_WEBHOOK")
    site = serve(table)
    site.post("gm", "webhook", address=f" {SAVED} ")
    assert "cannot be reached" in table.refuses("receipt --post")
    assert discord.requests == ["discord.com:443"]
    site.post("gm", "end_session", backup=True)
    table.play(
        "export e.jsonl",
        "backup b.db",
        "report --gm --out r.html",
        "export c.json --character imp --gm",
    )
    files = [*map(Path, ("e.jsonl", "b.db", "r.html", "c.json")), *Path("backups").iterdir()]
    left = [file.read_bytes() for file in files] + [table.say("log --all").encode()]
    left += (site.ask("gm", path).data for path in ("campaign", "screen", "download/backup"))
    assert len(left) == 9 and not any(TOKEN.encode() in each for each in left)
    site.post("gm", "webhook")
    assert "No Discord webhook" in table.refuses("receipt --post")


def test_the_screen_posts_the_words_that_it_shows(table, discord, serve):
    site = serve(table)
    site.post("gm", "post", what="recap")
    assert discord.messages == site.get("gm", "recap")["parts"] != table.campaign.recap().parts
