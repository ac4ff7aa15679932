import pytest

from ledger.story import played

WEEK = "add mook vitality=1 wounds=9 --npc --count 2\nsession start\n" + "miss mara\n" * 60
WEEK += "hit mara 1 --location 8 --save 2\ndismiss --npcs\ntick 1w\nsession end\n"
VIEWS = [
    "status --all",
    "sheet mook-1",
    "status --session 2",
    "history mara",
    "log --find mook-3",
    "sheet mara --at 70 --as-played",
    "session list",
    "disputes",
]


@pytest.fixture
def long(store):
    store.say(
        "run -",
        WEEK * 9 + "hit mook-1 3 --location 76 --save 2 --before 6 --yes\ndispute 6 --note hm",
    )
    return store


def answers(store):
    return [store.play(view) for view in VIEWS]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM caches",
        "DROP TABLE caches",
        "DELETE FROM caches WHERE key <> 'head'",
        "UPDATE caches SET body = 'rubbish'",
        "UPDATE caches SET body = substr(body, 1, 40) WHERE key <> 'head'",
        "UPDATE caches SET body = (SELECT body FROM caches WHERE key = 'bench/1') "
        "WHERE key = 'bench/0'",
    ],
)
def test_a_lost_or_damaged_cache_never_changes_an_answer(long, damage):
    before = answers(long)
    long.sql(damage)
    assert answers(long) == before
    long.play("recall mook-1")
    assert long.sheet("mook-1").permanent_penalties == {"physical": -1}
    assert "mook-19" in long.say("add mook vitality=1 wounds=9 --count 1")
    assert long.campaign.verify().ok


def test_a_stale_cache_is_not_believed(store):
    [(old,)] = store.sql("SELECT body FROM caches WHERE key = 'head'")
    store.play("hit mara 3 --location none")
    store.sql("UPDATE caches SET body = ? WHERE key = 'head'", old)
    assert store.points("mara") == 10


@pytest.mark.parametrize("page", ["chapter/0", "digests/0"])
def test_verify_reports_a_damaged_cache_and_rebuild_mends_it(long, page):
    before = answers(long)
    long.sql("UPDATE caches SET body = 'rubbish' WHERE key = ?", page)
    assert [check.name for check in long.campaign.verify().checks if check.faults] == ["caches"]
    long.play("rebuild")
    assert long.campaign.verify().ok and answers(long) == before


def test_a_name_long_off_the_board_is_freed_by_a_rename(long):
    assert "dismissed" in long.refuses("add mook-2 vitality=1 wounds=1")
    long.say(
        "run -", "recall mook-2\nedit mook-2 --name Boss\ndismiss boss\n" + "miss mara\n" * 260
    )
    assert (
        "mook-18"
        in long.say(
            "run -",
            "recall mook-18\nedit mook-18 --name Ivan\nadd mook vitality=1 wounds=1 --count 1",
        ).splitlines()[-1]
    )
    long.play("add mook-2 vitality=7 wounds=1")
    assert (long.points("mook-2", "vitality"), long.points("boss", "vitality")) == (7, 1)


@pytest.mark.parametrize("window", [1, 7])
def test_rebuild_takes_actions_that_are_longer_than_it_reads_at_once(long, monkeypatch, window):
    long.say("run -", "hit mara 1 1 1 1 1 1 1 1 --location none\nundo\nredo")
    before = answers(long)
    monkeypatch.setattr(played, "WINDOW", window)
    long.play("rebuild")
    assert answers(long) == before and long.campaign.verify().ok
