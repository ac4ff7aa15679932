"""The same two players' characters and three goblins, in each game."""

from pathlib import Path

from tabletop import Table

# A GM's own, which says nothing of how it looks.
OWN_GAME = """
format = 2
name = "grit and luck"

[[pools]]
name = "raw_grit"

[[counters]]
name = "bad_luck"
max = 3
"""
# Each game's numbers for a player's character, and for a goblin.
STATS = {
    "5e": ("hp=12 level=3", "hp=7"),
    "brp": ("con=13 siz=11 pow=10", "con=8 siz=6 pow=8"),
    "pf2e": ("hp=12 level=3 weak=cold:2", "hp=7"),
    "cairn": ("hp=4 str=12 dex=10 wil=9 armour=1", "hp=3 str=8 dex=12 wil=8"),
    "d100-locations": ("con=14 siz=13", "con=10 siz=8"),
    "hit-points": ("hp=12", "hp=7"),
    "injuries-only": ("", ""),
    "living-and-dying": ("hp=24", "hp=7"),
    "spycraft": ("vitality=4 wounds=12 fort=2", "vitality=0 wounds=7"),
    "own": ("raw_grit=12 bad_luck=1", "raw_grit=7"),
}


def cast_for(game, db="cast.db"):
    """The table rolls its own dice."""
    Path("own.toml").write_text(OWN_GAME)
    table = Table(Path(db).absolute(), {"own": "own.toml"}.get(game, game), "--set", "dice=table")
    theirs, goblins = STATS[game]
    table.play(f"add Bo {theirs}", f"add Ila {theirs}", f"add Goblin {goblins} --npc --count 3")
    return table
