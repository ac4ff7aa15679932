"""The rules engine: pure functions from a command, the state and dice to outcomes."""
