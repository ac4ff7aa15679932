"""`serve`: the GM's screen and the players' phones. It holds no rule."""
