"""Files in and out: a folder for each format, and one registry of them."""
