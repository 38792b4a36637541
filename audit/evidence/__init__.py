"""Taking sessions in, sealing them and verifying them."""
