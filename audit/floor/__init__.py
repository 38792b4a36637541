"""The floor's part in an audit: the remedy for each finding, and whether the right one was applied."""
