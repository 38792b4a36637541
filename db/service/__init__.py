"""The service's own tables, which lie outside the hash chain."""
