"""An injury whose cure the GM names."""

import pytest
from tabletop import DAY, Table

CURSE = "ruling cat --name 'Grave rot' --fatal-in 10d --cured-by 'Remove Curse'"


@pytest.fixture
def cursed(tmp_path):
    table = Table(tmp_path / "5e.db", "5e", "--set=injury_when_down=false")
    table.play("add Cat hp=10", CURSE)
    return table


def fate(table):
    return table.sheet("cat").status, table.sheet("cat").dies_at


def test_first_aid_leaves_its_deadline_running_and_they_are_not_dying_of_it(cursed):
    assert fate(cursed) == ("ok", 10 * DAY)
    assert "fatal in 10 d unless cured" in cursed.say("sheet cat")
    assert cursed.sheet("cat").collapses_at is None
    assert "nothing to treat" in cursed.refuses("treat cat")
    cursed.play("hit cat 10", "treat cat", "heal cat 5", "rest long")
    assert (fate(cursed), cursed.points("cat", "hp")) == (("ok", 10 * DAY), 10)
    cursed.play("tick 11d --yes")
    assert (cursed.sheet("cat").status, cursed.sheet("cat").died_at) == ("dead", 10 * DAY)


def test_its_cure_ends_it_and_a_correction_brings_it_back(cursed):
    cure = cursed.act("treat cat --with remove-curse")
    cursed.play("tick 11d")
    assert (fate(cursed), cursed.sheet("cat").injuries) == (("ok", None), [])
    assert cursed.campaign.history("cat").injuries[0].cured_by == "remove-curse"
    cursed.play(f"void {cure} --yes")
    assert cursed.sheet("cat").status == "dead" and cursed.campaign.verify().ok


def test_other_forecasts_suppose_that_it_is_cured_in_time(cursed, tmp_path):
    plain = Table(tmp_path / "plain.db", "5e", "--set=injury_when_down=false")
    plain.play("add Cat hp=10")
    for table in (cursed, plain):
        table.play("ruling cat --name Sprain --for 30d", "hit cat 10")
        assert table.sheet("cat").injuries[-1].heals_at == 30 * DAY
    assert cursed.say("odds survive cat") == plain.say("odds survive cat")


def test_a_name_and_a_cure_are_no_scar_in_a_game_with_no_treatments(tmp_path):
    table = Table(tmp_path / "plain.db", "injuries-only")
    table.play("add Cat", "ruling cat --name Hex --cured-by salt")
    assert "lasts until salt" in table.say("sheet cat")
    table.play("treat cat --with salt")
    assert table.sheet("cat").injuries == []
    assert "contradict" in table.refuses("ruling cat --dead --cured-by salt")


def test_the_screen_offers_the_cure_and_no_first_aid(cursed, serve):
    (cat,) = serve(cursed).get("gm", "screen")["characters"]
    offers = [offer["name"] for offer in cat["injuries"][0]["offers"]]
    assert cat["tile"]["alerts"] == ["uncured, dead in 10 days"]
    assert (cat["urgent"], offers) == ([], ["Remove curse", "It heals now"])
