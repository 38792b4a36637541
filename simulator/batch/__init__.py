"""Playing a study's sessions on one core or many, and storing them."""
