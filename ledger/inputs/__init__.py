"""Turns what the GM typed into a command whose references are bound."""
