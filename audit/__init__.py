"""Hand histories in and out, and the rulings on them."""
