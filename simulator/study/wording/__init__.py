"""A study's terms and results, as its reader is told them."""
