"""Each verb that plays, declared once, in the order that the help lists them."""

from ledger import limits
from ledger.verbs.declaring import Input, Verb, number, switch

TARGET = Input("target", "character", "NAME", "Whom it is about.", words="1", offers="names")
BY = Input("by", "character", "NAME", "Who does it.", offers="names")
STATS = Input("stats", "stats", "STAT=N", "", "keyed", "*", "stats")
NPC = switch("npc", "The GM's character, or a player's.", opposite="--pc")
PART = Input("location", "part", "PART", "A part, such as left-knee.", offers="parts")
SIDE = Input("side", "word", "SIDE", "The side attacked.", offers="sides", typed_as="--from")
ROLL = Input("roll", "die", "FACE", "What the table rolled; or later, or roll.")
INJURY = Input("injury", "injury", "ID", "That injury alone, by its id, its name or its part.")
STORY = Input("story", "story", "TEXT", "How it happened, for the players to read.")
AGO = Input("ago", "span", "SPAN", "It happened that long ago, before the ledger.")
SECRET = switch("secret", "The players see nothing of it, until it is revealed.")
MOVEMENT = Input("movement", "share", "F", "The share that is left, as 0.5 or 1/2.")
BLEED = number("bleed", "Bleeding a minute; on a hit, before its factor.", low=0)
DAMAGE = Input("damage", "own", "D,...", "A number, or dice such as 2d6+3.", listed=True)
DETAILS = Input("details", "stats", "KEY=VALUE", "", "keyed", "*")
_OF_A_SHOT = (
    switch("critical", "A critical hit; in an attack, only if it threatens."),
    PART._replace(
        reads="own",
        metavar="L",
        help="The dice's total, a part, none, later or roll; one a shot, with commas.",
        listed=True,
    ),
    SIDE,
    Input(
        "save", "own", "S", "The die's face, later or roll; one a shot, with commas.", listed=True
    ),
    number("save_bonus", "Added to each save, as for cover."),
    number("armour", "In place of the target's own; 0 passes it by.", low=0),
    Input("type", "type", "TYPE", "The kind of damage, such as fire.", offers="types"),
    Input("pool", "pool", "POOL", "Takes the damage straight from that pool.", offers="pools"),
    number("against", "The attack's roll, where the target's opposes it.", low=0),
    switch("nonlethal", "Meant to knock out, where the game says what that does."),
    switch("bypass", "No resistance or immunity counts, as for silver."),
)

_DECLARED = (
    Verb(
        "add",
        "Add",
        "Put characters on the board. A pool such as wounds=7/13 starts hurt.",
        (
            Input("name", "own", "NAME", "A new name.", words="?"),
            STATS._replace(reads="own"),
            NPC._replace(reads="own"),
            Input("count", "own", "N", "That many, numbered from NAME-1 on."),
            Input("roster", "own", "FILE", "A CSV or TSV with a Name column."),
            Input(
                "file", "own", "FILE", "A character's file, or a Foundry actor.", typed_as="--from"
            ),
            Input("like", "own", "WHAT", "A monster of the game's, or anyone who has been added."),
            switch("roll_hp", "With --like: roll each monster's hit points."),
            SECRET,
        ),
        (
            "add Mara vitality=10 wounds=13 fort=4",
            "add guard vitality=0 wounds=10 --npc --count 8",
            "add --roster party.csv",
            "add --like skeleton --count 4",
            "add --from ila.json",
        ),
        section="Starting",
        one_of=("name", "roster", "like", "file"),
    ),
    Verb(
        "edit",
        "Edit",
        "Level up, or rename. STAT+=N and STAT-=N change a counter or a stat by that much.",
        (TARGET, STATS, Input("name", "character name", "NEW", "A new name."), NPC),
        ("edit mara level=4 vitality=18",),
        section="Starting",
        headline="{target} is edited",
        for_players=True,
    ),
    Verb(
        "dismiss",
        "Dismiss",
        "Take characters off the board, where time does not touch them.",
        (
            TARGET._replace(reads="characters", words="*", stored_as="targets"),
            switch("npcs", "Every NPC on the board."),
        ),
        ("dismiss --npcs",),
        section="Starting",
    ),
    Verb(
        "recall",
        "Recall",
        "Bring dismissed characters back, scars and all.",
        (
            TARGET._replace(reads="one or more", words="+", offers="dismissed"),
            switch("rested", "The time since they were dismissed counts as rest."),
        ),
        ("recall guard-3", "recall ivo --rested"),
        section="Starting",
        passes_time=True,
    ),
    Verb(
        "aim",
        "Aim",
        "Aim, or call a shot. It lasts until that character's next attack, miss or hit.",
        (
            TARGET,
            number("threat", "Widen the threat range by N.", 0, limits.SIDES),
            PART,
            SIDE,
            Input("body", "body", "BODY", "The body aimed at, where the rules have several."),
        ),
        ("aim mara --threat 2", "aim ivo --location neck --from left"),
        opens_session=True,
    ),
    Verb(
        "attack",
        "Attack",
        "Roll to hit; with --damage, land the hit too.",
        (
            BY._replace(words="1", metavar="ATTACKER"),
            TARGET._replace(reads="own", metavar="TARGET", stored_as="targets", listed=True),
            number("bonus", "Added to the roll."),
            ROLL._replace(stored_as="attack"),
            number("defense", "In place of the target's own."),
            Input("threat_from", "attack face", "FACE", "The weapon's lowest threat."),
            DAMAGE,
            *_OF_A_SHOT,
        ),
        ("attack mara guard-2 --bonus 3 --roll 18 --damage 2d6+3 --critical",),
        flagged=("attack", "location", "save"),
        opens_session=True,
    ),
    Verb(
        "miss",
        "Miss",
        "Record a miss, which spends the aim.",
        (TARGET,),
        ("miss ivo",),
        opens_session=True,
        headline="{target} misses",
    ),
    Verb(
        "hit",
        "Hit",
        "Land one shot for each DAMAGE, a number or dice, on each target.\n\n"
        "Several targets take the same damage, rolled once. Shots are counted target by "
        'target. One blow of two types is written as "9 piercing + 1d6 fire".',
        (
            TARGET._replace(
                reads="own", metavar="TARGET[,TARGET]...", stored_as="targets", listed=True
            ),
            DAMAGE._replace(words="+", metavar="DAMAGE"),
            BY,
            *_OF_A_SHOT,
            Input("half", "characters", "NAME", "Takes half of each shot.", "many", offers="names"),
            number("shock", "Each shot's base shock.", low=0),
            BLEED,
        ),
        (
            "hit mara 12 --location 35 --save 12",
            "hit mara,bo 3d6 --half bo",
            "hit vera 10 4 --location 41,33",
            "hit ila 2d6 --type fire",
        ),
        opens_session=True,
        flagged=("attack", "location", "save"),
        for_players=True,
    ),
    Verb(
        "save",
        "Save",
        "Make a character's oldest owed save, now. FACE is the die, before modifiers.\n\n"
        "In a game whose saves are checks, such as 5e, it is the same as `settle`.",
        (
            TARGET._replace(reads="oldest save", stored_as="shot"),
            ROLL._replace(name="face", words="?", stored_as="save", amended_as="save"),
            number("bonus", "Added to the roll, as for an action die."),
        ),
        ("save mara 14", "save mara 9 --bonus 3"),
        opens_session=True,
        flagged=("save",),
        salted=True,
        for_players=True,
    ),
    Verb(
        "roll",
        "Roll",
        "Make any other roll, on the record.",
        (Input("dice", "dice", "DICE", "The dice of a roll.", words="1"), BY, ROLL, SECRET),
        ("roll 2d6+3 --by mara", "roll d20 --by mara --salt gooseberry"),
        salted=True,
        flagged=("roll",),
    ),
    Verb(
        "tick",
        "Let time pass",
        "Let game time pass: 3 (hours), 2r, 90m, 1h30m, 2d, 1w, 6mo or 1y.\n\n"
        "The default is one hour, unless anyone is bleeding or dying. It asks first if a "
        "player character would die.",
        (
            Input("span", "span", "SPAN", "How long a tick is.", words="*"),
            Input("only", "present", "NAMES", "For them alone.", offers="names", listed=True),
            Input("until", "date", "DATE", "To the start of that day.", stored_as="span"),
            switch("no_rest", "Nobody rests."),
            Input("active", "present", "NAME", "Does not rest.", "many", offers="names"),
            Input("care", "present", "NAME", "Rests at double pace.", "many", offers="names"),
        ),
        (
            "tick 2r",
            "tick 1w --care mara --active bo",
            'tick "1d4 hours"',
            "tick --until 1984-03-01",
            "tick 10d --only mara,bo",
        ),
        passes_time=True,
    ),
    Verb(
        "turn",
        "Turn",
        "Let one round pass for one character, as for a death save on their own turn.\n\n"
        "The next round that passes for everyone then passes them by.",
        (TARGET._replace(stored_as="only"),),
        ("turn mara",),
        passes_time=True,
        for_players=True,
    ),
    Verb(
        "rest",
        "Rest",
        "Take a rest that the ruleset names, such as short or long.\n\n"
        "Its time passes for everyone. Those named, or else all, gain by it at its end. It asks "
        "first if a player character would die.",
        (
            Input(
                "kind", "word", "KIND", "Which rest.", words="1", offers="rests", stored_as="rest"
            ),
            TARGET._replace(reads="present", words="*", stored_as="targets"),
            switch("apart", "Its time passes for those named alone."),
        ),
        ("rest long", "rest short ila oz", "rest long oz --apart"),
        passes_time=True,
    ),
    Verb(
        "condition",
        "Condition",
        "Give a passing state, such as prone, or end one. No lifetime record keeps it.",
        (
            TARGET._replace(
                reads="characters", metavar="NAME[,NAME]...", stored_as="targets", listed=True
            ),
            Input("word", "condition", "WORD", "Any word.", words="1", offers="conditions"),
            Input("lasts", "span", "SPAN", "It ends after that long.", typed_as="--for"),
            switch("end", "End it now."),
            SECRET,
        ),
        ("condition mara,bo prone", "condition bo blinded --for 1m", "condition bo prone --end"),
        for_players=True,
    ),
    Verb(
        "treat",
        "Treat",
        "Stop all bleeding and deadlines, and stabilise the dying.\n\n"
        "Or give a treatment, with any inputs that it takes.",
        (
            TARGET,
            INJURY,
            switch("only_stabilize", "Stop the dying, but not the bleeding."),
            Input(
                "treatment",
                "word",
                "TREATMENT",
                "A treatment that the ruleset or an injury names.",
                offers="treatments",
                typed_as="--with",
            ),
            PART,
            DETAILS,
        ),
        (
            "treat mara",
            "treat wren --with surgery --location left-eye",
            "treat ila --with hit-die count=2",
        ),
        headline="{target} is treated",
        for_players=True,
    ),
    Verb(
        "call",
        "Call",
        "Apply a rule that waits for the GM's word, such as a check against panic.",
        (
            TARGET,
            Input("rule", "word", "RULE", "Which rule.", words="1", offers="calls"),
            DETAILS,
        ),
        ("call wren panic", "call wren fright modifier=-2"),
    ),
    Verb(
        "heal",
        "Heal",
        "Restore points to a pool. N may be dice, and a bare N goes to the usual pool.\n\n"
        "Several targets regain the same amount, rolled once.",
        (
            TARGET._replace(reads="one or more", metavar="TARGET[,TARGET]...", listed=True),
            Input("pools", "amounts", "POOL=N", "", "keyed", "+", "stats"),
        ),
        ("heal mara wounds=2 vitality=5", "heal wren 2d4+2", "heal ila,bo 8"),
        for_players=True,
    ),
    Verb(
        "recover",
        "Recover",
        "End an injury's temporary effects. INJURY is its id, its name or its part.",
        (
            TARGET,
            INJURY._replace(words="1", metavar="INJURY", offers="parts"),
            switch("including_permanent", "End the permanent effects too."),
        ),
        ("recover bo 7.1", "recover bo left-knee --including-permanent"),
        headline="{target} recovers",
    ),
    Verb(
        "ruling",
        "Ruling",
        "Rule an injury of your own design, a death or a reprieve.",
        (
            TARGET,
            PART,
            switch("crippled", "The table's own row for --location."),
            switch("healed", "With --crippled: only its permanent part."),
            Input(
                "penalties",
                "penalties",
                "SCOPE=N",
                "Such as wits=-2.",
                "pairs",
                typed_as="--penalty",
            ),
            Input(
                "abilities", "abilities", "NAME=N", "Such as str=-2.", "pairs", typed_as="--ability"
            ),
            Input("conditions", "lines", "TEXT", "Such as deaf.", "many", typed_as="--condition"),
            MOVEMENT,
            BLEED,
            switch("permanent", "It never heals."),
            Input("lasts", "span", "SPAN", "It ends after that long.", typed_as="--for"),
            switch("lost", "The part at --location is gone for good."),
            Input("fatal_in", "span", "SPAN", "It kills after that long, unless it is treated."),
            Input(
                "cured_by",
                "word",
                "TREATMENT",
                "treat --with that name ends it, and first aid does not stop --fatal-in.",
            ),
            Input("name", "injury name", "TEXT", "What it is called. A name alone is a scar."),
            STORY,
            AGO,
            Input("because", "cause", "ID", "It lapses if that action or injury goes."),
            switch("dead", "The character dies."),
            switch("alive", "The character lives after all."),
            SECRET,
        ),
        (
            "ruling mara --condition deaf --penalty all-checks=-1 --for 2d",
            "ruling bo --location left-knee --crippled --healed",
            'ruling bo --name "Grave rot" --fatal-in 10d --cured-by remove-curse',
            'ruling wren --name "Duelling scar" --location left-cheek --ago 6y',
        ),
    ),
    Verb(
        "injure",
        "Injure",
        "Roll on an injury table, or pick one of its rows, with no hit and no damage.",
        (
            TARGET,
            Input("table", "table", "T", "Which, where there are several.", offers="tables"),
            ROLL._replace(metavar="TOTAL"),
            Input("row", "row", "NAME", "That injury, with no roll.", offers="injuries"),
            number("modifier", "Added to the roll. Past either end is the end row."),
            PART,
            STORY,
            AGO,
            SECRET,
        ),
        ("injure wren --roll 7", 'injure wren --row "cracked ribs" --ago 3d'),
        headline="{target} is injured",
        flagged=("roll",),
    ),
    Verb(
        "afflict",
        "Afflict",
        "Give a disease, a poison or a curse from the ruleset, once its first save has failed.",
        (
            TARGET,
            Input(
                "affliction", "affliction", "AFFLICTION", "Which.", words="1", offers="afflictions"
            ),
            number("dc", "In place of its saves' target."),
            number("stage", "Begin at that stage, with no onset.", 1, limits.STAGES),
            switch(
                "critical", "Its first save was failed badly, where the game says what that does."
            ),
            STORY,
            SECRET,
        ),
        ('afflict wren "marsh fever"', 'afflict wren "marsh fever" --stage 2 --dc 15'),
        headline="{target} is afflicted with {affliction}",
    ),
    Verb(
        "reveal",
        "Reveal",
        "Show the players a secret action or injury, with all that it has done; or hidden NPCs, "
        "from now on.",
        (
            TARGET._replace(
                reads="own", metavar="ID|NAME", words="+", stored_as="targets", listed=True
            ),
        ),
        ("reveal 7", "reveal 7.1", "reveal wight ghoul-1"),
    ),
    Verb(
        "aid",
        "Fit an aid",
        "Fit a prosthetic, a splint or an eye patch. The injury stays.",
        (
            TARGET,
            INJURY._replace(words="1", metavar="INJURY", offers="parts"),
            Input("text", "line", "TEXT", "What the aid is.", words="?"),
            Input(
                "offsets", "offsets", "SCOPE=N", "Eases that penalty.", "pairs", typed_as="--offset"
            ),
            MOVEMENT,
            switch("remove", "Take the aid away."),
        ),
        ('aid wren 7.1 "an oak peg" --offset climbing=3 --movement 3/4', "aid wren 7.1 --remove"),
    ),
    Verb(
        "calendar_set",
        "Set the calendar",
        "Name the days by a calendar: gregorian, a file of your own, or Simple Calendar's export.",
        (
            Input("calendar", "calendar", "FILE", "gregorian, or a calendar's file.", words="1"),
            Input("today", "today", "DATE", "The date in the game now, unless the file has it."),
        ),
        ("calendar set gregorian --today 1984-02-28",),
        section="calendar",
    ),
    Verb(
        "rules_set",
        "Set options",
        "Set options from now on. Injuries keep the terms under which they began.",
        (Input("options", "options", "OPTION=VALUE", "", "keyed", "+", "options"),),
        ("rules set dice=table fatigue=false",),
        section="rules",
    ),
    Verb(
        "rules_adopt",
        "Change the game",
        "Change the ruleset from now on. The file is copied into the campaign.",
        (Input("rules", "ruleset", "FILE", "The ruleset that is adopted.", words="1"),),
        ("rules adopt house.toml",),
        section="rules",
    ),
)
VERBS = {verb.kind: verb for verb in _DECLARED}
