"""Words that the terminal, the pages and the printed reports share."""
