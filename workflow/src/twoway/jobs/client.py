"""Stands in for a local job: hands it to the fork server, and ends as it does.

It runs as a bare script, `client.py ADDRESS ARGUMENTS...`, so that it starts in milliseconds.
"""

import json
import os
import socket
import sys
from contextlib import suppress

KILLED = 137

if __name__ == "__main__":
    status = b""
    with socket.socket(socket.AF_UNIX) as connection, suppress(ConnectionError, KeyboardInterrupt):
        connection.connect(f"\0{sys.argv[1]}")
        socket.send_fds(connection, [b"\0"], [0, 1, 2])
        job = {"arguments": sys.argv[2:], "environment": dict(os.environ)}
        connection.sendall(json.dumps(job).encode() + b"\n")
        status = connection.recv(1)
    sys.exit(status[0] if status else KILLED)
