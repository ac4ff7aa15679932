"""The verbs and their inputs in a screen's words, where a terminal's would not do."""

from ledger.verbs.declaring import Input, Verb

# Each verb's title, and a sentence on what it does.
_VERBS = {
    "add": ("Add", ""),
    "edit": ("Edit", "It holds from now on. To mend a slip in the past, correct that action."),
    "dismiss": ("Dismiss", "They leave the board, and time does not touch them."),
    "recall": ("Bring back", "They return to the board, scars and all."),
    "aim": ("Aim", "It lasts until their next attack, miss or hit."),
    "attack": ("Attack", "Roll to hit. If it lands, so does the damage."),
    "miss": ("Miss", "It spends their aim."),
    "hit": ("Hit", ""),
    "save": ("Make an owed save", ""),
    "roll": ("Roll", "Any other roll, on the record."),
    "tick": ("Let time pass", "You are asked first if a player character would die."),
    "turn": ("Take a turn", "A round passes for them alone."),
    "rest": ("Rest", "Its time passes for everyone, unless it is apart."),
    "condition": ("Give a condition", "A passing state. No lifetime record keeps it."),
    "treat": ("Treat", "With no treatment picked, it stops bleeding and stabilises the dying."),
    "call": ("Call for a rule", "One that waits for your word."),
    "heal": ("Heal", "Each amount is a number, or dice."),
    "recover": ("End an injury", "Whatever of it would pass ends now."),
    "ruling": ("Give an injury", "One of your own design. A name alone is a scar."),
    "injure": ("Roll an injury", "From a table, with no hit and no damage."),
    "afflict": ("Afflict", "A disease, a poison or a curse, once they have failed its first save."),
    "reveal": ("Reveal", "The players see them from then on."),
    "aid": ("Fit an aid", "A prosthetic, a splint or an eye patch. The injury stays."),
    "calendar_set": ("Set the calendar", "Days get their dates, past ones too."),
    "rules_set": ("Change the options", "They hold from now on. Nothing in the past changes."),
    "rules_adopt": ("Change the game", "It holds from now on. Nothing in the past changes."),
}
# Each input's label and help: by its name, or by its verb and its name.
_INPUTS = {
    "target": ("Who", ""),
    "aim target": ("Who aims", ""),
    "miss target": ("Who misses", ""),
    "attack target": ("Target", ""),
    "rest target": ("Who gains by it", "Everyone, if you pick nobody."),
    "by": ("By", ""),
    "attack by": ("Attacker", ""),
    "name": ("Name", ""),
    "ruling name": ("What it is called", ""),
    "npc": ("A foe", "Players never see a foe's numbers."),
    "npcs": ("Every foe", ""),
    "count": ("How many", "Several are numbered for you."),
    "rested": ("The time away counts as rest", ""),
    "threat": ("Widen the threat range by", ""),
    "location": ("Where", ""),
    "side": ("From the", ""),
    "body": ("Body aimed at", ""),
    "bonus": ("Bonus", "Added to the die."),
    "attack bonus": ("Extra bonus", "On top of their own attack bonus."),
    "attack damage": ("Damage", "A number or dice. If it is empty, their usual damage."),
    "roll": ("The die", "With nothing added. If it is empty, it is rolled as usual."),
    "face": ("The die", "With nothing added."),
    "defense": ("Defense", "In place of the target's own."),
    "threat_from": ("Lowest threat", "The weapon's."),
    "damage": ("Damage", "A number, or dice such as 2d6+3. Commas separate several shots."),
    "critical": ("Critical", ""),
    "attack critical": ("A threat is a critical", ""),
    "save": ("The save's die", "With nothing added."),
    "save_bonus": ("Bonus to the save", "As for cover."),
    "armour": ("Armour", "In place of their own. With 0 it is passed by."),
    "type": ("Type", ""),
    "pool": ("Straight to", ""),
    "against": ("The attack's roll", "Their own roll must beat it."),
    "nonlethal": ("Nonlethal", ""),
    "bypass": ("No resistance or immunity counts", "As for silver."),
    "like": ("The same as", "Type a monster's name, or that of anyone who has been added."),
    "roll_hp": ("Roll their hit points", ""),
    "rule": ("Which rule", ""),
    "half": ("Half damage", ""),
    "shock": ("Shock", "Before the part's factor."),
    "bleed": ("Bleeding a minute", ""),
    "dice": ("Dice", "Such as d20 or 2d6+3."),
    "roll roll": ("The total", "If it is empty, it is rolled as usual."),
    "span": ("How long", ""),
    "until": ("Or until this date", "The year, month and day, as 1984-02-28."),
    "no_rest": ("Nobody rests", ""),
    "active": ("Not resting", ""),
    "care": ("Under care", "They heal at twice the pace."),
    "only": ("For them alone", "Everyone else's clock stays."),
    "kind": ("Which rest", ""),
    "apart": ("Apart from the others", "Everyone else's clock stays."),
    "word": ("Condition", "Any word will do."),
    "condition lasts": ("It ends in", "If this is empty, it lasts until it is ended."),
    "end": ("End it", ""),
    "injury": ("Injury", ""),
    "only_stabilize": ("Stop the dying, but not the bleeding", ""),
    "treatment": ("Treatment", ""),
    "including_permanent": ("End what is permanent too", ""),
    "crippled": ("Crippled, as the table has it for that part", ""),
    "healed": ("Healed long ago, but for what is permanent", ""),
    "penalties": ("Penalties", ""),
    "abilities": ("Changes to abilities", "A loss is a negative number."),
    "conditions": ("Conditions", "Such as deaf. Commas separate several."),
    "movement": ("Movement left", ""),
    "permanent": ("It never heals", ""),
    "lasts": ("It heals in", ""),
    "lost": ("The part is lost", ""),
    "fatal_in": ("Untreated, it kills in", ""),
    "cured_by": ("Its cure", "Such as remove curse. First aid then does not stop it from killing."),
    "story": ("How it happened", "The players can read this, unless it is a secret."),
    "ago": ("It happened this long ago", "For an injury from before the ledger."),
    "because": ("Because of action number", "If that action goes, so does this."),
    "dead": ("They die", ""),
    "alive": ("They live after all", ""),
    "table": ("Table", ""),
    "row": ("Or pick the injury", ""),
    "modifier": ("Added to the roll", ""),
    "affliction": ("With what", ""),
    "dc": ("Its saves are against", "In place of its own number."),
    "stage": ("It begins at stage", "At once, with no onset."),
    "afflict critical": ("They failed that save critically", ""),
    "secret": ("A secret", "The players see nothing of it until you reveal it."),
    "add secret": ("Hidden", "The players see nothing of them until you reveal them."),
    "text": ("What the aid is", "Such as an oak peg."),
    "offsets": ("Penalties that it eases", "Eased by 2, a penalty of -5 becomes -3."),
    "remove": ("Take the aid away", ""),
    "calendar": ("Calendar", ""),
    "today": ("The date in the game now", "The year, month and day, as 1984-02-28."),
    "rules": ("The game", ""),
}


def title_of_verb(verb: Verb) -> str:
    return _VERBS.get(verb.kind, (verb.title, ""))[0]


def about_verb(verb: Verb) -> str:
    return _VERBS.get(verb.kind, ("", verb.help.partition("\n")[0]))[1]


def words_for(declared: Input, kind: str = "") -> tuple[str, str]:
    """Its label and its help, in that kind of verb."""
    usual = _INPUTS.get(declared.name, (declared.label, declared.help))
    return _INPUTS.get(f"{kind} {declared.name}", usual)


def label_for(declared: Input) -> str:
    return words_for(declared)[0]
