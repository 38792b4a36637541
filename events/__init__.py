"""What happened: event types, cards, the terms of a session, and their stored form.

It is also a function: `tallador.events(session, *, after=0, seat=None, db=None)` lists a stored session's events.
"""
