"""What one request, one token and one server may ask for."""

from typing import Final

BODY_BYTES: Final = 64 * 1024
UPLOAD_BYTES: Final = 10 * 1024 * 1024
BODY_SECONDS: Final = 60
NESTING: Final = 8
RATE: Final = 50  # Requests a second for one token, and twice that many at once.
BAD_TOKEN_RATE: Final = 10  # For one address.
PAGE: Final = 1000
FEEDS_FOR_A_TOKEN: Final = 20
FEEDS: Final = 1000
UPLOAD_HANDS: Final = 5000
SLOW_JOBS: Final = 16  # Audits, exports and reports, running or waiting.
WHAT_IF_SECONDS: Final = 8
BATCH_SESSIONS: Final = 100_000
BATCH_SESSIONS_WITH_EVENTS: Final = 5000
BATCHES_WAITING: Final = 10
