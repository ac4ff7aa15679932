"""Evidence: what a player can check, and the checking of it."""
