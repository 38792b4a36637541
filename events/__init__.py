"""What happened: event types, cards, the terms of a session, and their stored form."""
