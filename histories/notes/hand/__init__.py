"""From the statements of one hand to its record: who sat where, and what happened in what order."""
