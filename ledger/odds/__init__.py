"""Exact chances, found by putting every throw of the dice to the code that decides play."""
