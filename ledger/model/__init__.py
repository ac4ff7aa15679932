"""Commands, events and the state that events fold into."""
