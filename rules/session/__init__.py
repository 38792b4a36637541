"""Between hands: the terms, the seats, the clock and the button."""
