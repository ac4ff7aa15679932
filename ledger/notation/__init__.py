"""What people type and read: dice, spans of time, numbers and names."""
