"""Making a study from the hands that a room really played."""
