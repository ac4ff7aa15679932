"""Hit location tables from other people's files. Prose is kept as prose, never read as numbers."""
