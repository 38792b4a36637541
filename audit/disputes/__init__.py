"""Opening and resolving a dispute over a hand."""
