"""Exact chances, found by trying every possible roll on the code that decides play."""
