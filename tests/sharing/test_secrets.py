"""What the players see of a secret that has symptoms, and of one that is revealed."""

from pathlib import Path

import pytest
from tabletop import DAY, MARSH, Table, prose

AGUE = "afflict wren 'bog ague' --secret"


def seen(site, *paths, who="Wren"):
    return " ".join(site.ask(who, path).data.decode() for path in paths).lower()


def story(site, who="Wren"):
    return [line for each in site.get(who, "log")["actions"] for line in each["text"]]


EVERYTHING = ("screen", "log", "story", "timeline", "history/Wren", "character/Wren")


def test_they_see_the_symptoms_with_no_cause_until_it_is_revealed(marsh, serve):
    fever = marsh.act("session start", f"{AGUE} --stage 1")
    tick = marsh.act("tick 2d --rolls 1,4,1")
    site = serve(marsh)
    sheet = site.get("Wren", "sheet/Wren")
    assert (sheet["pools"]["hp"]["current"], sheet["status"]) == (16, "unconscious")
    assert (sheet["injuries"], sheet["conditions"], sheet["timers"]) == ([], [], [])
    assert story(site)[-1] == "Wren: loses 4 hp (16/20); is unconscious after 2 d"
    assert site.get("Wren", f"why/{tick}")["dice"] == []
    assert "ague" not in seen(site, *EVERYTHING, f"step?at={tick}") + marsh.say("recap")
    assert "[secret: bog ague save 1 +1 = 2 against 12: failure;" in prose(marsh.say(f"why {tick}"))
    assert "bog ague save 1 (secret)" in marsh.say("log")
    assert "bog ague (secret)" in marsh.say("recap --gm")
    marsh.play(f"reveal {fever}.1")
    assert story(site)[-2:] == [f"The secret of #{fever} is revealed", "Wren: Bog ague"]
    assert site.get("Wren", f"sheet/Wren?at={fever}")["injuries"][0]["stage"] == 1
    assert len(site.get("Wren", f"why/{tick}")["dice"]) == 3 and "ague" in marsh.say("recap")
    assert marsh.sheet("wren", at=fever).injuries[0].secret is False
    assert "has been revealed" in marsh.refuses(f"reveal {fever}")
    marsh.play("undo")
    assert "ague" not in seen(site, *EVERYTHING) and marsh.campaign.verify().ok


def test_a_death_is_no_secret_but_its_cause_and_its_forecast_are(marsh, serve):
    marsh.play("session start", "afflict wren grave --secret", "tick 3d --rolls 1")
    site = serve(marsh)
    assert (site.get("Wren", "sheet/Wren")["dies_at"], marsh.sheet("wren").dies_at) == (
        None,
        6 * DAY,
    )
    assert "grey hand" not in seen(site, *EVERYTHING)
    marsh.play("tick 3d --yes")
    (death,) = site.get("Wren", "history/Wren")["deaths"]
    assert (death["clock"], death["cause"]) == (6 * DAY, None)
    assert "died on day 7, 00:00\n" in marsh.say("recap")
    assert "grave" not in seen(site, *EVERYTHING)
    marsh.play(f"reveal {marsh.sheet('wren').injuries[-1].id}")
    assert "grave rot" in seen(site, "history/Wren"), "what it brought on stands for it"


def test_a_secret_that_leaves_them_dying_or_bleeding_shows_only_as_that(mara, serve):
    mara.play("ruling mara --name Hush --fatal-in 1h --secret", "ruling mara --bleed 1 --secret")
    mara.play("tick 2m")
    site = serve(mara)
    sheet = site.get("Mara", "sheet/Mara")
    assert (sheet["status"], sheet["bleeding"], sheet["dies_at"]) == ("dying", 0, None)
    assert story(site, "Mara")[-1] == "Mara: loses 2 wounds (11/13)"


def test_its_dice_never_go_to_a_phone_and_a_player_cannot_give_them(tmp_path, serve):
    table = Table(tmp_path / "t.db", MARSH, "--set=dice=players", "--set=players_enter=true")
    table.play("add Wren hp=99 grit=-20", "add Ox hp=99", f"{AGUE} --stage 1")
    table.play("afflict ox bog --stage 1", "tick 1d")
    assert [[owed.name for owed in table.sheet(who).owed] for who in ("wren", "ox")] == [
        [],
        ["bog ague save"],
    ]
    site = serve(table)
    assert site.get("Ox", "screen")["own"]["needed"]["hope"] == "12 or more"
    table.play("rules set dice=table", "tick 86394s")
    site.post("Wren", "turn", rolls=[20])
    (owed,) = table.sheet("wren").owed
    assert site.ask("gm", "hand", {"owed": owed.id}).status == 422
    assert site.ask("Wren", "settle", {"total": 20, "owed": owed.id}).status == 422
    assert site.get("Wren", "screen")["own"]["needed"] is None
    assert "that die is a secret" in table.refuses("settle wren --salt plum")
    table.play("reveal 4")
    assert site.get("Wren", "screen")["own"]["needed"]["name"] == "bog ague save"


def test_a_salted_roll_cannot_be_hidden_afterwards(marsh):
    roll = marsh.act("session start", "roll d20 --by wren --salt plum")
    assert "cannot be made a secret" in marsh.refuses(f"amend {roll} --secret --yes")


def test_where_it_changes_their_roll_they_see_an_unnamed_modifier(mara, serve):
    mara.play("add Bo vitality=9 wounds=9", "ruling mara --penalty all-checks=-1")
    mara.play("ruling mara --name Hex --penalty all-checks=-2 --secret")
    attack = mara.act("attack mara bo --roll 15")
    (roll,) = serve(mara).get("Mara", f"step?at={attack}")["rolls"]
    assert (roll["added"], roll["total"]) == ([["all checks", -1], ["something unknown", -2]], 12)


def test_what_a_rule_does_because_of_a_secret_is_part_of_it(tmp_path, serve):
    more = """
    [[rules]]
    name = "wolf hide"
    when = "damage"
    steps = [{ if = "has('wolfish')", let.damage = "damage / 2" }]
    [[timers]]
    name = "wolf hunger"
    while = "has('wolfish')"
    every = "1d4 hours"
    steps = [{ change.hp = -1 }, { warn = "The wolf howls." }]
    """
    Path("own.toml").write_text(MARSH.read_text() + more)
    table = Table(tmp_path / "t.db", "own.toml", "--set=dice=table")
    table.play("add Wren hp=20", "condition wren wolfish --secret --rolls 1", "hit wren 8")
    table.play("tick 1h --rolls 3")
    site = serve(table)
    assert story(site)[1:] == [
        "Wren takes 8 -4 something unknown = 4: 4 hp (16/20 left)",
        "Time passes, 1 h: it is day 1, 01:00",
        "Wren: loses 1 hp (15/20)",
    ]
    assert "wolf" not in seen(site, *EVERYTHING, "why/4", "why/5", "sheet/Wren")


def test_a_hidden_foe_strikes_unseen_and_is_seen_from_when_they_are_revealed(marsh, serve):
    marsh.play("add Wight hp=30 --npc --secret --count 2", "add Rat hp=9 --npc")
    marsh.play("hit wren 3 --by wight-1", "hit wight-1,rat,wren 2", "hit wight-2 1")
    site = serve(marsh)
    assert "wight" not in seen(site, *EVERYTHING, "status", "step?at=5", "why/5", "why/6")
    assert "Wren takes 3 from someone unseen" in site.ask("Wren", "story").data.decode()
    assert "reveal them first" in marsh.refuses("edit wight-1 --pc")
    marsh.play("reveal wight-1 wight-2", "hit wren 1 --by wight-1")
    assert story(site)[-2:] == [
        "Wight-1 and Wight-2 are revealed",
        "Wren takes 1 from Wight-1: 1 hp (14/20 left)",
    ]
    assert "wight" not in seen(site, "step?at=7", "why/5") and "is not hidden" in marsh.refuses(
        "reveal rat"
    )
    marsh.play("reveal 3")
    assert "wight-1" in seen(site, "why/5"), "its action shows them from the start"
    assert "cannot be hidden" in marsh.refuses("add Bo hp=1 --secret")


def test_amending_makes_it_a_secret_or_none_in_the_past_too(marsh, serve):
    bite = marsh.act("session start", "ruling wren --name Lycanthropy --for 9d")
    marsh.play("tick 1d", f"amend {bite} --secret --yes")
    site = serve(marsh)
    since = f"notices?since={marsh.campaign.events}"
    everywhere = (*EVERYTHING, since, f"status?at={bite}", f"step?at={bite}")
    assert "lycan" not in seen(site, *everywhere, "notices?since=0") + marsh.say("recap").lower()
    marsh.play(f"amend {bite} --name Bite --unset secret --yes")
    assert "lycan" not in seen(site, *everywhere, f"why/{bite}") + marsh.say("recap").lower()
    assert "bite" in seen(site, since) and marsh.campaign.verify().ok


@pytest.mark.parametrize("ailment", ["bog", "grave"])
def test_what_it_had_done_before_it_was_made_a_secret_is_not_told_again(marsh, serve, ailment):
    given = marsh.act(
        "session start", f"afflict wren {ailment}" + " --rolls 3" * (ailment == "bog")
    )
    ticks = [
        marsh.act("tick 4d --rolls " + ("1,4" if ailment == "bog" else "4")),
        marsh.act("tick 1d"),
    ]
    site, since = serve(marsh), marsh.campaign.events
    marsh.play(f"amend {given} --secret --yes")
    past = [path for tick in ticks for path in (f"why/{tick}", f"step?at={tick}")]
    told = seen(site, *EVERYTHING, *past) + marsh.say("recap").lower()
    assert [word for word in ("ague", "grave", "grey hand") if word in told] == []
    assert site.get("Wren", f"notices?since={since}")["notices"] == []


def test_correcting_a_secret_s_symptom_is_told_without_its_action(marsh, serve):
    venom = marsh.act("afflict wren adder --secret")
    site, since = serve(marsh), marsh.campaign.events
    marsh.play(f"void {venom} --yes")
    (notice,) = site.get("Wren", f"notices?since={since}")["notices"]
    assert notice["text"] == ["Hp: 18/20 → 20/20"]


def test_a_condition_can_be_both_secret_and_open_and_is_revealed_one_by_one(marsh, serve):
    marsh.play("add Ox hp=9", "condition wren,ox charmed --secret", "condition wren charmed")
    site = serve(marsh)
    assert site.get("gm", "screen")["characters"][0]["tile"]["chips"][0]["secret"] is False
    assert "charmed -> charmed (secret)" in prose(marsh.say("void 5 --dry-run"))
    marsh.play("condition wren charmed --end", "reveal 4.2")
    assert [each["conditions"] for each in site.get("Wren", "status")["characters"]] == [
        [],
        ["charmed"],
    ]
    assert marsh.sheet("wren").given_in_secret == {"charmed": "4.1"}
    assert story(site).count("Ox is charmed") == 1
    marsh.play("condition wren charmed --end")
    assert story(site).count("Wren is no longer charmed") == 1


def test_an_export_says_that_it_holds_them(marsh):
    assert marsh.play("export a.jsonl")["warnings"] == []
    marsh.play("roll d20 --roll 3 --secret")
    assert "kept secret" in marsh.play("export b.jsonl")["warnings"][0]
    Table("copy.db").play("import b.jsonl")
    assert "(secret)" in Table("copy.db").say("log")


@pytest.mark.parametrize(
    ("what", "why"),
    [("2", "no secret"), ("99", "no secret"), ("3 4", "one id at a time"), ("ghost", "Nobody")],
)
def test_only_a_secret_can_be_revealed(marsh, what, why):
    marsh.play("roll d6 --roll 1 --secret", "roll d6 --roll 1 --secret")
    assert why in marsh.refuses(f"reveal {what}")


def test_the_gm_can_look_at_any_phone_and_nobody_else_can(marsh, serve):
    marsh.play("rules set players_enter=true", f"{AGUE} --stage 1")
    site, peek = serve(marsh), "?as=peek&me=2.1"
    looked = site.get("gm", f"screen{peek}")
    assert looked | {"version": 0} == site.get("Wren", "screen") | {"version": 0}
    assert site.ask("gm", f"hit{peek}", {"damage": 1}).status == 403
    assert [site.ask(who, f"screen{peek}").status for who in ("Wren", "table", None)] == [401] * 3


def test_a_hidden_foe_stays_hidden_when_a_secret_of_theirs_or_a_shot_on_them_is_dealt_with(
    marsh, serve
):
    marsh.play("add Wight hp=30 --npc --secret", "afflict wight adder --secret", "reveal 4")
    blast = marsh.act("hit wren 2 3 4")
    marsh.play(f"amend {blast}.2 --target wight --yes")
    site = serve(marsh)
    assert (
        "wight"
        not in seen(site, *EVERYTHING, "step?at=5", f"step?at={blast}") + marsh.say("recap").lower()
    )
    assert story(site)[1:] == ["Wren takes 2: 2 hp (18/20 left)", "Wren takes 4: 4 hp (14/20 left)"]


@pytest.mark.parametrize("blow", ["--roll 1", "--roll 19 --damage 2", "--roll 19"])
def test_a_hidden_foe_s_attack_can_be_looked_into(mara, serve, blow):
    mara.play("add Sniper vitality=0 wounds=9 --npc --secret")
    attack = mara.play(f"attack sniper mara {blow}")
    assert attack["text"][0].endswith("(Sniper is hidden)")
    site = serve(mara)
    step = site.get("Mara", f"step?at={attack['action']}")
    assert "Sniper" not in str(step)
    assert ("someone unseen" in step["headline"]) == ("--damage" in blow)


def test_the_gm_is_told_which_of_a_death_or_a_bleeding_is_secret(mara, serve):
    mara.play("ruling mara --name Hush --bleed 1 --secret")
    assert "(its cause is secret)" in mara.play("tick 2m")["text"][1]
    assert serve(mara).get("gm", "screen")["characters"][0]["tile"]["status"] == ""
    mara.play("treat mara", "ruling mara --name Doom --fatal-in 1h --secret")
    assert "dies (Doom) after 1 h (its cause is secret)" in mara.play("tick 1h --yes")["text"][1]


def test_a_phone_drops_the_line_that_a_secret_has_outdated_and_no_number_stands_out(marsh, serve):
    site = serve(marsh)
    marsh.play("hit wren 1")
    assert site.get("Wren", "screen")["own"]["latest"]
    secrets = [marsh.act("afflict wren adder --secret"), marsh.act("roll d6 --roll 1 --secret")]
    assert site.get("Wren", "screen")["own"]["latest"] is None
    assert len({site.get("Wren", f"step?at={each}")["caveat"] for each in secrets}) == 1


def test_a_condition_that_is_only_spelt_like_a_status_says_so(mara):
    assert "only a word" in mara.play("condition mara unconscious --secret")["warnings"][0]


def test_the_recap_tells_of_a_secret_s_harm_and_dates_an_earlier_bout(marsh):
    marsh.play("afflict wren adder", "recover wren adder-venom", "session start")
    marsh.play("afflict wren adder --secret")
    recap = marsh.say("recap")
    assert "**Wren** was hurt. Lost 2 hp\n" in recap and recap.count("adder venom") == 1
    assert "adder venom, before the session" in recap


def test_a_preview_marks_only_what_would_be_secret(marsh, serve):
    tick = marsh.act("condition wren charmed --secret", "tick 1h")
    ruling = {"target": "Wren", "name": "Limp", "before": tick, "review": True}
    (pair,) = serve(marsh).ask("gm", "ruling?as=gm", ruling).json["shown"]["pairs"]
    chips = {chip["text"]: chip["secret"] for chip in pair["after"]["tile"]["chips"]}
    assert chips == {"charmed": True, "scar: Limp": False}
