"""Judging the hands of a record or of a log."""
