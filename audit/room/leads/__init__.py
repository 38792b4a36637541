"""Leads on collusion: pairs of players whose hands are worth a look. Start at `survey.py`."""
