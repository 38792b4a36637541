"""Runs the app under uvicorn, on a socket that is already listening."""

import logging
import socket
import sys

import uvicorn
from fastapi import FastAPI

from tallador.text.errors import BadInput
from tallador.text.words import Text

_CANNOT_LISTEN = Text(
    "Tallador cannot listen on {host}, port {port} ({detail}). Is it already running? --port chooses another.",
    "Tallador no puede escuchar en {host}, puerto {port} ({detail}). ¿Ya está en marcha? Con --port elegís otro.",
)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=1024
        )
    except (OSError, TypeError, UnicodeError) as error:
        detail = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise BadInput(_CANNOT_LISTEN.of(host=host, port=port, detail=detail)) from None
    # Connections inherit it. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.config.app.state.open_sessions.end_feeds()  # type: ignore[union-attr]  # Or it would wait for them for ever.
        await super().shutdown(sockets)


def serve(app: FastAPI, listener: socket.socket) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    sys.setswitchinterval(0.001)  # Or a command waits 5 ms behind an audit, each time that it has asked the database.
    config = uvicorn.Config(
        app, log_config=None, access_log=False, server_header=False, ws="none", timeout_graceful_shutdown=10
    )
    _Server(config).run([listener])
