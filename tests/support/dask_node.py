"""A Dask scheduler or, given a scheduler's address, a worker. It stays on loopback, and stops by itself."""

import asyncio
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def starting_nodes(seconds=300, folder="."):
    """Yields a function that starts one, and returns its process and address."""
    nodes = []

    def start(*scheduler, env=None):
        command = [sys.executable, "-P", __file__, str(seconds), *scheduler]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        nodes.append(subprocess.Popen(command, cwd=folder, env=env, **pipes))
        address = nodes[-1].stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        return nodes[-1], address

    try:
        yield start
    finally:
        for each in nodes:
            each.kill()
            each.communicate()


def _stay_on_loopback(event, details):
    opening = event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(details[1], tuple)
    if opening and details[1][0] != "127.0.0.1":
        raise OSError(f"not loopback: {details[1]}")


async def _serve(seconds, scheduler=None):
    from distributed import Scheduler, Worker

    place = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    node = Worker(scheduler, nthreads=1, local_directory=".", **place) if scheduler else Scheduler(port=0, **place)
    async with node:
        print(node.address, flush=True)
        await asyncio.wait_for(node.finished(), float(seconds))


if __name__ == "__main__":
    sys.addaudithook(_stay_on_loopback)
    asyncio.run(_serve(*sys.argv[1:]))
