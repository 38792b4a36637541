"""What may happen: commands, `decide`, the rulebooks and their messages."""
