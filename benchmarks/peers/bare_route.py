"""A bare FastAPI route that makes one durable insert, under the same uvicorn. It prints its address."""

import json
import queue
import socket
import sqlite3
import sys
from typing import Any

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

location = sys.argv[1]
connections: queue.SimpleQueue[Any] = queue.SimpleQueue()
if "://" in location:
    import psycopg

    for _ in range(12):
        connections.put(connection := psycopg.connect(location, autocommit=True))
    insert = "INSERT INTO moves VALUES (%s)"
else:  # One connection, taken in turn, is SQLite's fastest way.
    connections.put(connection := sqlite3.connect(location, isolation_level=None, check_same_thread=False))
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")
    insert = "INSERT INTO moves VALUES (?)"
connection.execute("CREATE TABLE IF NOT EXISTS moves (body TEXT)")

app = FastAPI()


class Move(BaseModel):
    do: str
    move: str


@app.post("/moves")
def add(move: Move) -> dict[str, bool]:
    connection = connections.get()
    try:
        connection.execute(insert, (move.model_dump_json(),))
    finally:
        connections.put(connection)
    return {"stored": True}


listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(json.dumps({"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}), flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, server_header=False)).run([listener])
