"""The fork server, which imports the libraries once for all local jobs of a run.

Importing pandas, SciPy, numba and matplotlib anew would be most of a small job's time. Each job is
still a process of its own, with the environment and the log that Snakemake gave its client.
"""

import atexit
import gc
import json
import os
import select
import signal
import socket
import struct
import sys
import tempfile
import threading
import traceback
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from twoway.jobs.__main__ import run_job
from twoway.launch.claim import end_job

#: What most steps import only once they run.
_PRELOADED = ("twoway.cli.program", "twoway.run", "twoway.formats.counts", "h5py")


def serve(listener: socket.socket) -> None:
    """Fork a job for each client, until the run closes standard input."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # imports make no garbage
    for module in _PRELOADED:
        import_module(module)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection, suppress(OSError, ValueError):
            if _peer_user(connection) == os.getuid():
                _fork(listener, connection)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
    listener.close()
    with suppress(ChildProcessError):
        while True:
            os.wait()


def _peer_user(connection: socket.socket) -> int:
    credentials = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    return struct.unpack("iII", credentials)[1]


def _fork(listener: socket.socket, connection: socket.socket) -> None:
    streams = socket.recv_fds(connection, 1, 3)[1]
    try:
        with connection.makefile("rb") as request:
            job = json.loads(request.readline())
        with suppress(Exception):  # the job meets the same error, and logs it
            import_module(f"twoway.steps.{job['arguments'][1]}")
            if compiled := sys.modules.get("twoway.compiled"):
                compiled.load_compiler()  # once for the run, not once for each job
        gc.freeze()
        if not os.fork():
            listener.close()
            _become(job, streams, connection)
    finally:
        for stream in streams:
            os.close(stream)


def _become(job: dict[str, Any], streams: list[int], connection: socket.socket) -> NoReturn:
    status = 1
    try:
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        sys.argv[1:] = job["arguments"]
        os.environ.clear()
        os.environ.update(job["environment"])
        tempfile.tempdir = None
        if (threads := int(os.environ["OMP_NUM_THREADS"])) > 1:
            import_module("threadpoolctl").threadpool_limits(threads)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        gc.enable()
        threading.Thread(target=_end_with_client, args=[connection], daemon=True).start()
        run_job()
        status = 0
    except SystemExit as stop:
        status = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException:
        traceback.print_exc()
    finally:
        with suppress(OSError):
            atexit._run_exitfuncs()
            sys.stdout.flush()
            sys.stderr.flush()
            connection.sendall(bytes([status]))
        os._exit(status)


def _end_with_client(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.recv(1)
    end_job()


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
    os._exit(0)  # nothing is left to flush, and unloading the libraries takes time
