"""The story in English. Views hold the data, and take their words from here."""
