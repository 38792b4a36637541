"""The language of a card room: from a line of notes to the statements that it makes."""
