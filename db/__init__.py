"""The event store, its read models and its migrations."""
