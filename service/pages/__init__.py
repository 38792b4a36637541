"""The pages, and the data that they draw."""
