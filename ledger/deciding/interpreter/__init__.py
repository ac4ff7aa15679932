"""The interpreter of rulesets. Whatever is new in a game is data for it."""
