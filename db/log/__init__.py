"""The stored log, its disputes and the read models that are rebuilt from it."""
