"""Playing a record at a table, just as it was written down."""
