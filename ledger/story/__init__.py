"""The story that the log tells, and the means of changing it without touching the log."""
