from hypothesis import given, settings
from hypothesis import strategies as st


@settings(max_examples=25)
@given(
    damage=st.integers(0, 40),
    line=st.sampled_from(
        [
            "amend 3 --damage {}",
            "hit bo {} --before 3",
            "hit bo {}d6+1 --before 4",
            "amend 2 vitality={}",
        ]
    ),
)
def test_no_correction_rolls_unasked_though_the_ledger_rolls_in_play(spy, damage, line):
    if spy.campaign.events == 1:
        spy.play("add Bo vitality=30 wounds=90", "hit bo 2d6", "hit bo 9", "hit bo 9")
    drawn = spy.sql("SELECT count(*) FROM events WHERE type = 'dice_drawn'")
    if spy.play(line.format(damage + 1) + " --yes")["action"]:
        spy.play("undo", "redo", "undo", "rebuild")
    assert spy.sql("SELECT count(*) FROM events WHERE type = 'dice_drawn'") == drawn == [(1,)]
