"""Start a local run's jobs from one process that has already imported the numeric libraries.

Most jobs of a study take less time than those imports. The runner hands its arguments and its
output streams to this server, which forks, and then waits for the exit status.
"""

import atexit
import json
import os
import select
import signal
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable
from pathlib import Path

from wordsmooth.runtime.process import import_quickly

_ADDRESS_VARIABLE = "WORDSMOOTH_WARM_START"
# None of our own modules, so that a job always runs the code as it stands.
_LIBRARIES = ("gensim.models", "matplotlib.figure", "pandas", "sklearn.svm", "sklearn.cluster")

# Runs a stage with its arguments, and returns the exit status.
Job = Callable[[str, str], int]


def start_server(runner: list[str]) -> None:
    """Run `runner` with no stage, which serves until this process ends."""
    folder = tempfile.TemporaryDirectory()  # only its owner can enter it
    os.environ[_ADDRESS_VARIABLE] = f"{folder.name}/socket"
    one_thread = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}
    server = subprocess.Popen(runner, env=os.environ | one_thread, stdin=subprocess.PIPE)
    for last_step in (folder.cleanup, server.communicate, server.kill):
        atexit.register(last_step)


def run_warm(stage: str, arguments: str) -> int | None:
    """The job's exit status, or None if no server is listening."""
    address = os.environ.get(_ADDRESS_VARIABLE, "")
    if not Path(address).is_socket():
        return None
    with socket.socket(socket.AF_UNIX) as server:
        if server.connect_ex(address):
            return None
        socket.send_fds(server, [b"\n"], [sys.stdout.fileno(), sys.stderr.fileno()])
        server.sendall(json.dumps([stage, arguments]).encode() + b"\n")
        if status := server.recv(1):
            return status[0]
    print("The job was killed. It may have run out of memory.", file=sys.stderr)
    return 1


def serve(job: Job) -> None:
    """Fork for each runner that connects, until the process that started this one ends."""

    class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
        max_children, request_queue_size = sys.maxsize, socket.SOMAXCONN

        def finish_request(self, request: socket.socket, _: object) -> None:  # type: ignore[override]
            request.sendall(bytes([_run_for(request, job)]))

        def service_actions(self) -> None:
            super().service_actions()
            if select.select([sys.stdin], [], [], 0)[0]:  # the pipe has closed
                os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C ends the runners, and so their jobs
    for library in _LIBRARIES:
        import_quickly(library)
    import_quickly("numba").njit(lambda: 0)()  # its first function loads the compiler
    try:
        server = Server(os.environ[_ADDRESS_VARIABLE], socketserver.BaseRequestHandler)
    except OSError:  # the path is too long for a socket, so each job starts by itself
        return
    server.serve_forever()


def _run_for(runner: socket.socket, job: Job) -> int:
    """In the forked process: run the job as if in `runner`, and interrupt it if that goes away."""

    def interrupt_once_alone() -> None:
        runner.recv(1)
        os.kill(os.getpid(), signal.SIGINT)

    for stream, descriptor in enumerate(socket.recv_fds(runner, 1, 2)[1], 1):
        os.dup2(descriptor, stream)
    stage, arguments = json.loads(runner.makefile("rb").readline())
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt_once_alone, daemon=True).start()
    try:
        return job(stage, arguments)
    except Exception:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
