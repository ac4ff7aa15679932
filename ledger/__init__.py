"""An event-sourced injury record for tabletop campaigns."""
