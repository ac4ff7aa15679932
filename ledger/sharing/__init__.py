"""What the players are given. NPCs' numbers and the GM's notes stay out unless asked for."""
