"""One simulated session: its people, its pace and its counts."""
