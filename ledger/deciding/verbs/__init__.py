"""Each verb's decider: from its command to its outcomes."""
