import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from tabletop import Table


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit ma 3", '"ma" could be Mara or Marcus. Nothing was recorded.'),
        ("hit mraa 3", "did you mean Mara?"),
        ("hit mara,mara 3", "named twice"),
        ("hit mara -3", "Damage cannot be negative"),
        ("hit mara 2.5", "whole number, or dice"),
        ("hit mara 99999999", "1,000,000"),
        ("hit mara 999999d999999", "limit of 1 to 100 dice"),
        ("hit mara 2d", "not dice"),
        ("hit mara roll", "without its dice"),
        ("hit mara 3 --location 101", "cannot come up on d100"),
        ("hit mara 3 --location 0", "cannot come up on d100"),
        ("hit mara 0 --location lfet-knee", "did you mean left-knee?"),
        ("hit mara 3 --location knee", "could be left-knee or right-knee"),
        ("hit mara 3 --save 21", "cannot come up on d20"),
        ("hit mara 3 4 --location 35", "1 value for 2 shots"),
        ("hit mara 3 --save 1,2", "2 values for 1 shot"),
        ("hit mara 3 --from left", "no use for --from"),
        ("hit mara 3 --shock 0", "no use for --shock"),
        ("aim mara --location nose", "no use for --location"),
        ("aim mara --threat -1", "from 0"),
        ("save mara 3", "owes no save"),
        ("tick soon", "not a span"),
        ("tick -1", "not a span"),
        ("tick 1h30", "not a span"),
        ("tick 0", "from 1 second"),
        ("tick 99999y", "10,000 years"),
        ("tick --care mara --active mara", "cannot be both"),
        ("add Cy wounds=9", "needs vitality"),
        ("add Cy vitality=1 wounds=14/13", "Current wounds"),
        ("add Cy vitality=1 wounds=9 frot=1", "did you mean fort?"),
        ("add Cy vitality=1 wounds=9 wounds=8", "given twice"),
        ("add Big Cy vitality=1", "needs quotes"),
        ("add vitality=1 wounds=9", "not a name"),
        ("add '' vitality=1 wounds=9", "cannot be empty"),
        ("add 'a\x1b[2J' vitality=1 wounds=9", "control characters"),
        ("add mook vitality=1 wounds=9 --count 100000", "1 to 1,000"),
        ("heal mara wounds=-1", "from 0"),
        ("heal mara hp=1", "no pool"),
        ("rules set fatigue=maybe", "true or false"),
        ("rules set dead_at=5", "to 0"),
        ("rules set fatige=true", "did you mean fatigue?"),
        (f"miss mara --note {'x' * 10_001}", "10,000 characters"),
        ("miss mara --note '\udcff'", "not text"),
        ("sheet mara --at 99999999999999", "no action"),
        ("log --since yesterday", "not a date"),
        ("init --rules spycraft", "never overwritten"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_bad_input_gets_its_cause_and_writes_nothing(mara, line, cause):
    mara.play("add Marcus vitality=1 wounds=9")
    assert cause in mara.refuses(line)


@pytest.mark.parametrize("line", ["hit mara", "hit mara 3 --bogus", "void x", "dispute 2", "add"])
def test_wrong_usage_exits_2(mara, line):
    assert mara.invoke(line).exit_code == 2


def test_a_mistyped_verb_gets_a_suggestion(mara):
    assert "did you mean status?" in mara.invoke("stauts").stderr
    assert "did you mean start?" in mara.invoke("session strat").stderr


@pytest.mark.parametrize(
    "line", ["status", "hit mara 1", "init --rules nonesuch", "import gone.jsonl"]
)
def test_nothing_but_a_good_init_or_import_makes_a_file(line):
    result = Table("missing.db").invoke(line)
    assert (result.exit_code, list(Path().iterdir())) == (1, [])


def test_a_file_that_is_not_a_campaign_is_left_as_it_was():
    Path("notes.db").write_text("Dear diary, " * 50)
    with closing(sqlite3.connect("other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for name in ("notes.db", "other.db"):
        before = Path(name).read_bytes()
        assert "not a campaign" in Table(name).invoke("add Vera").stderr
        assert "never overwritten" in Table(name).invoke("init --rules spycraft").stderr
        assert Path(name).read_bytes() == before


def test_db_after_the_command_is_told_where_it_goes(mara):
    result = mara.invoke("status --db other.db")
    assert result.exit_code == 2 and "--db goes before the command" in result.stderr
