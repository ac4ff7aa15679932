"""Read-only views of the story."""
