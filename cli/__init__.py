"""The command line. It parses and prints, and holds no rule."""
