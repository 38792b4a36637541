"""What a session opens with: its terms, and the rulebook that allows them."""
