"""The database. Nothing outside this package and the migrations knows SQL."""
