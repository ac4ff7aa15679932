"""Rulesets: their format, how they are loaded and checked, and what is looked up in them."""
