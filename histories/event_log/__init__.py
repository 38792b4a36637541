"""Tallador's own export, which restores a session exactly."""
