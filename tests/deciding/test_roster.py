def names(table, line="status"):
    return [sheet["name"] for sheet in table.play(line)["characters"]]


def test_numbering_goes_on_past_the_dismissed(living):
    living.play("add Vera", "add guard --npc --count 2", "dismiss --npcs", "add Guard --count 1")
    assert names(living) == ["Vera", "Guard-3"]
    assert names(living, "status --all") == ["Vera", "guard-1", "guard-2", "Guard-3"]


def test_the_recalled_return_to_their_place(living):
    living.play("add Vera", "add Ivo", "dismiss vera", "recall vera")
    assert names(living) == ["Vera", "Ivo"]


def test_an_exact_name_wins_and_the_dismissed_answer_to_nothing_less(living):
    living.play("add Al", "add Alma", "add Zoë", "dismiss zo")
    assert [living.sheet(name).name for name in ("AL", "alm", "ZOË")] == ["Al", "Alma", "Zoë"]
    assert "could be Al or Alma" in living.refuses("sheet a")
    assert "Nobody is called" in living.refuses("sheet zo")
    assert "recall Zoë" in living.refuses("hit zoë 1")


def test_names_are_unique_on_the_board_and_off_it(living):
    living.play("add Vera", "add Ivo", "dismiss ivo")
    for line in ("add VERA", "add ivo", "edit vera --name IVO"):
        assert "already" in living.refuses(line)


def test_a_name_may_hold_a_comma(living):
    living.play("add 'Smith, John'")
    assert living.play("hit 'smith, john' 1")["hits"][0]["target"] == "Smith, John"


def test_edit_moves_the_current_value_with_a_raised_maximum_and_caps_it_at_a_lowered_one(spy):
    spy.play("add Bo vitality=4/10 wounds=7/12", "edit bo vitality=16 wounds=9")
    assert (spy.points("bo", "vitality"), spy.points("bo")) == (10, 7)
    spy.play("edit bo wounds=5")
    assert spy.points("bo") == 5


def test_edit_heals_no_injury_but_rest_still_can(mara):
    mara.play("hit mara 3 --location 76 --save 2", "edit mara wounds=10")
    assert mara.sheet("mara").penalties == {"physical": -4}
    mara.play("tick 1d")
    assert mara.sheet("mara").penalties == {"physical": -1}


def test_a_rename_keeps_the_lifetime_record(mara):
    mara.play("hit mara 3 1 --location 76,8 --save 2,20", "tick 1y", "edit mara --name Nell")
    life = mara.play("history nell")
    assert [(i["id"], i["state"], i["healed_at"]) for i in life["injuries"]] == [
        ("3.1", "permanent", 4 * 86_400)
    ]
    assert [(hit["location"], hit["saved"]) for hit in life["hits"]] == [
        ("left-knee", False),
        ("left-shoulder", True),
    ]
