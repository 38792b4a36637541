"""The room's papers: a session's closing account and a period's inspection, for any screen, printer or spreadsheet."""
