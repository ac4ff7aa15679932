import re

import pytest


@pytest.fixture
def evening(mara):
    mara.play("add Boss vitality=4321 wounds=8765 --npc", "add mook vitality=0 wounds=1 --npc")
    mara.play("hit mara 1 --location 11 --save 2", "session end", "tick 1w", "session start Vault")
    mara.play("hit mara 3 --location 76 --save 2 --note SECRET", "hit mook 40 --location 3")
    boss = mara.act("hit boss 5555 --location 8 --save 2")
    mara.play(f"amend {boss} --damage 5556 --note HIDDEN", "amend 9 --damage 2")
    mara.receipt = mara.play("session end")["receipt"]
    return mara


def test_a_recap_tells_the_hurt_the_healed_scars_deaths_corrections_and_the_receipt(evening):
    told = evening.say("recap")
    for fact in (
        "**Mara** took 2 from 1 hit: left knee",
        "**Healed**\n- **Mara**: left elbow",
        "**Mara**: left knee (-1 physical)",
        "**mook** died",
        "action 9 amended: hit Mara 3",
        evening.receipt,
    ):
        assert fact in told
    assert "|" not in told and "knee" not in evening.say("recap --session 1")


def test_npcs_numbers_and_notes_are_for_the_gm_alone(evening):
    secrets = ["5556", "SECRET", "HIDDEN"]
    public = evening.say("recap --json").replace(evening.receipt, "")
    assert [secret for secret in [*secrets, "4321", "8765", "5555"] if secret in public] == []
    assert all(secret in evening.say("recap --gm") for secret in secrets)


def test_names_can_neither_ping_nor_format(living):
    living.play("add '@everyone <@12> **x** [a](http://b)'", "hit @ev 9 --location 41")
    told = living.say("recap")
    assert not re.search(r"@\w|://|(?<!\\)[<\[]|\*\*x", told) and "everyone" in told


def test_a_long_recap_comes_in_parts_that_fit_a_message(living):
    living.play(f"add {'🗡' * 40} --count 60", f"roll d6 --note {'_' * 9_000}")
    living.say("run -", "".join(f"hit {'🗡' * 40}-{n} 9 --location 41\n" for n in range(1, 61)))
    parts = living.play("recap --gm")["parts"]
    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2_000
    assert ("".join(parts).count("right elbow"), "".join(parts).count("\\_")) == (60, 9_000)


def test_a_death_between_sessions_is_told_in_the_next_recap_under_todays_name(mara):
    mara.play("hit mara 6 --location 35 --save 2", "session end", "tick 1h --yes")
    mara.play("edit mara --name Nell", "session start")
    assert "**Nell** died" in mara.say("recap") and "died" not in mara.say("recap --session 1")
