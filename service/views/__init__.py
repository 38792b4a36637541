"""A table or a ruling in the words and figures that the terminal, the pages and the reports share."""
