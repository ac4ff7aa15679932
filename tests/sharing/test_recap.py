import re

import pytest
from tabletop import Table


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
        "action 9 amended (Mara is hit for 3): damage 3, now damage 2",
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


def test_a_lost_leg_is_not_well(living):
    living.play("add Ivo", "hit ivo 16 --location 90")
    assert "**Ivo**: movement 1/4, left lower leg lost" in living.say("recap")


def test_a_correction_says_what_it_changed_and_a_late_roll_is_not_one(mara):
    mara.play("hit mara 1 1 --location 8,76 --save 1,1", "hit mara 1 --location later")
    mara.play("session end", "session start", "amend 3 --save 20,20 --yes")
    mara.play("amend 4 --location 11 --save 1 --yes")
    corrections, _, late = mara.say("recap").partition("**Owed rolls that came in late**")
    assert "Mara is spared 2 scars: left shoulder and left knee" in corrections
    assert "action 4" not in corrections
    assert "action 4 (Mara is hit for 1). Mara suffers 1 scar: left elbow" in late


def test_disputes_are_told_without_their_notes(mara):
    mara.play("hit mara 1 --location none", "hit mara 2 --location none", "dispute 3 --note LIAR")
    mara.play("dispute 4 --note x", "resolve 4 --note y")
    told = mara.say("recap")
    assert "action 3 (Mara is hit for 1): disputed, and still open\n" in told
    assert "action 4 (Mara is hit for 2): disputed, then resolved" in told
    assert "LIAR" not in told and "LIAR" in mara.say("recap --gm")


def test_mooks_are_told_briefly_and_apart_from_the_party(mara):
    mara.play("add thug vitality=0 wounds=50 --npc", "hit thug 1 1 1 --location 8,8,8 --save 1,1,1")
    told = mara.say("recap")
    assert "**Others**\n- **thug** was hurt: left shoulder (3 times)" in told
    assert "New scars" not in told and "**Hurt**" not in told


def test_a_name_cannot_be_a_bare_link(living):
    living.play("add www.example.com", "hit www 9 --location 41")
    assert not re.search(r"www\.e|example\.com", living.say("recap"))


@pytest.mark.parametrize(
    ("correction", "told"),
    [
        ("amend 5 --rolls 17", "action 5 amended (Ila's turn): death save 7, now death save 17"),
        ("amend 4 --damage 5", "action 4 amended (Ogre hits Ila for 9): now Ogre hits Ila for 5"),
        ("void 2", "action 2 struck (Ila joins)"),
    ],
)
def test_a_correction_is_told_in_words(correction, told):
    table = Table("t.db", "5e", "--set=injury_when_down=false")
    table.play("add Ila hp=9", "add Ogre hp=59 --npc", "hit ila 9 --by ogre", "turn ila --rolls 7")
    table.play(f"{correction} --yes")
    assert f"- {told}\n" in table.say("recap")


def test_a_secret_is_named_once_it_is_revealed_even_if_it_is_over():
    table = Table("t.db", "injuries-only")
    table.play("add Ila", "session start")
    hush = table.act("ruling ila --name Hush --secret --for 1d")
    curse = table.act("ruling ila --name Curse --secret")
    table.play("tick 2d", "session end", "session start", f"reveal {hush}", f"reveal {curse}")
    told = f"**Secrets revealed**\n- action {hush} (Ila is injured: Hush)\n- Ila: Curse\n"
    assert told in table.say("recap")
    table.play("undo --steps 2")
    assert "revealed" not in table.say("recap")


def test_a_recap_tells_who_was_left_dying_and_who_only_dealt_a_blow():
    table = Table("t.db", "5e")
    table.play("add Ann hp=9", "add Orc hp=15 --npc", "hit orc 5 --by ann")
    table.play("hit ann 9 --by orc --rolls 20", "heal ann 3", "amend 4 --damage 6 --yes")
    told = table.say("recap")
    assert "**Ann** took 9 from 1 hit" in told and ". Was left dying\n" in told
    assert "action 4 amended (Hit by Ann)" in told and "hp 3/9, hit dice 1/1" in told


def test_a_recap_counts_what_was_lost_to_no_hit():
    table = Table("t.db", "pf2e")
    table.play("add Kyra hp=30", "hit kyra 4", "edit kyra 'persistent=3 fire'")
    table.play("turn kyra --rolls 1", "turn kyra --rolls 20")
    assert "**Kyra** took 4 from 1 hit. Lost 6 hp besides\n" in table.say("recap")


def test_an_injury_that_only_ceases_to_be_for_good_is_not_told_as_a_new_one():
    table = Table("t.db", "brp")
    table.play("add Rurik con=13 siz=14 pow=10", "hit rurik 8 --rolls 5,80,2")
    table.play("amend 3 --rolls 5,20 --yes")
    told = table.say("recap").partition("Corrections")[2]
    assert "Rurik's Limp is no longer for good" in told and "suffers" not in told


def test_the_players_list_names_each_foe_and_what_an_edit_changed(serve):
    table = Table("t.db", "5e")
    table.play("add Ann hp=9", "add --like skeleton --count 2", "edit ann exhaustion=1")
    told = [each["summary"] for each in serve(table).get("Ann", "log")["actions"]]
    assert told[-2:] == ["Skeleton-1 appears; Skeleton-2 appears", "Ann is edited. Exhaustion 1"]


def test_a_correction_is_told_with_the_rolls_that_it_called_for():
    table = Table("t.db", "5e", "--set=dice=table")
    table.play("add Pip hp=20", "hit pip 6", "tick 1d --no-rest", "hit pip 14 --rolls 15")
    table.play("amend 3 --damage 20 --yes")
    assert "is spared 1 scar: Torn flank" in table.say("recap")
    table.play(*(f"settle pip {total} --yes" for total in (20, 1, 20)))
    assert "Torn flank" in [each.name for each in table.sheet("pip").injuries]
    told = table.say("recap").partition("Corrections")[2]
    assert "now damage 20" in told and "Torn flank" not in told and "came in late" not in told


def test_a_recap_tells_an_injury_that_came_before_the_session_and_any_way_of_dying():
    table = Table("t.db", "d100-locations")
    table.play("add Ketta con=14 siz=13", "ruling ketta --name Burn --permanent --penalty all=-1")
    table.play("hit ketta 12 --location 5 --rolls 75")
    told = table.say("recap")
    assert "**New scars**\n- **Ketta**: Burn" in told and "Was left dying" in told
