"""Who sat where, with what chips, and who posted the blinds."""
