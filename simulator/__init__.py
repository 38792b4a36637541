"""The dealer loop, simulated players, the pace of play, and batches."""
