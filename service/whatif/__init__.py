"""What a hand was worth to each player, had it gone on another way. It stores nothing."""
