"""A die that is given after its action: in the replay, and in what a phone is told."""

from tabletop import Table


def notices(site, who, since):
    return site.get(who, f"notices?since={since}")["notices"]


def dying_ila():
    """Her turn is action 4, and its death save is given in action 5."""
    table = Table("t.db", "5e", "--set=dice=players", "--set=injury_when_down=false")
    table.play("add Ila hp=9", "hit ila 9", "turn ila", "settle ila 7")
    return table


def test_the_replay_as_played_and_the_history_keep_a_late_roll_that_was_corrected(serve):
    site = serve(table := dying_ila())
    table.play("amend 4 --rolls 17 --yes")
    [reason] = site.get("gm", "step?at=4&as_played")["reasons"]
    assert reason["result"] == "owed here; 7 was given in #5"
    assert site.get("gm", "step?at=4")["revisions"][1].endswith("Ila's turn (death save 7)")


def test_a_phone_is_told_what_took_the_place_of_its_roll(serve):
    site = serve(table := dying_ila())
    since = table.campaign.events
    table.play("amend 4 --rolls 17 --yes")
    [notice] = notices(site, "Ila", since)
    assert "Now: Ila's death save 17 against 10: success, death saves passed +1" in notice["text"]


def test_a_roll_has_not_changed_just_because_the_next_die_is_given(serve):
    table = Table("t.db", "brp", "--set=dice=table")
    table.play("add Rurik con=13 siz=14 pow=0", "hit rurik 7 --rolls 5", "settle rurik --salt fig")
    site, since = serve(table), table.campaign.events
    table.play("settle rurik 2", "session end")
    assert not any(each["of_a_roll"] for each in notices(site, "Rurik", since))
    assert table.campaign.verify().sessions[0].changed_after == []


def test_a_phone_is_told_that_a_roll_counts_again(serve):
    site = serve(table := dying_ila())
    table.play("amend 3 --damage 2 --yes")
    since = table.campaign.events
    table.play("undo")
    [notice] = notices(site, "Ila", since)
    assert notice["text"][1].startswith("In #4 it counts again: Ila's death save 7 against 10")
    assert not notice["of_a_roll"]


def test_help_that_comes_after_a_die_which_could_kill_says_so():
    table = Table("t.db", "pf2e", "--set=dice=table")
    table.play("add Ann hp=9", "hit ann 9", "turn ann")
    [warning] = table.play("treat ann --with hero-point")["warnings"]
    assert warning.endswith("is still owed, and counts before this unless #4 is struck out.")
    table.play("void 4 --yes")
    assert (table.sheet("ann").status, table.sheet("ann").owed) == ("stable", [])


def test_a_late_roll_that_brings_back_an_injury_is_told_with_it_in_one_notice(serve):
    table = Table("t.db", "5e", "--set=dice=table")
    table.play("add Pip hp=20", "hit pip 6", "tick 1d --no-rest", "hit pip 14 --rolls 15")
    table.play("amend 3 --damage 20 --yes", "settle pip 20 --yes", "settle pip 1 --yes")
    site, since = serve(table), table.campaign.events
    table.play("settle pip 20 --yes")
    [notice] = notices(site, "Pip", since)
    told = " ".join(notice["text"])
    assert notice["text"][0] == "A roll that was owed is in."
    assert "In #5 it counts again" in told and "Torn flank (abdomen): none → a scar" in told
