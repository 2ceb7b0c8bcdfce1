"""Checks that the launcher is safe to fork, and kills its forks if it dies. Linux only."""

from __future__ import annotations

import os
import signal
import stat
import threading
from contextlib import suppress


def fork_blocker(already_open: dict[int, str]) -> str | None:
    """What makes forking unsafe, such as "starts a thread", or None."""
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            return f"starts a thread ({thread.name})"
    if has_native_threads():
        return "starts threads in native code"
    for descriptor, target in open_descriptors().items():
        if descriptor not in already_open and not can_be_shared(descriptor):
            return f"leaves {target} open"
    return None


def open_descriptors() -> dict[int, str]:
    found = {}
    for name in os.listdir("/proc/self/fd"):
        # The listing's own descriptor is closed by now.
        with suppress(FileNotFoundError):
            found[int(name)] = os.readlink(f"/proc/self/fd/{name}")
    return found


def has_native_threads() -> bool:
    """Forks first, because a fork-safe library such as NumPy stops its threads before a fork."""
    pid = os.fork()
    if pid == 0:
        os._exit(0)
    os.waitpid(pid, 0)
    return len(os.listdir("/proc/self/task")) > 1


def can_be_shared(descriptor: int) -> bool:
    """Forks can share a log file or a device, but not a socket, event loop or file position."""
    import fcntl

    is_log = fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_APPEND
    return bool(is_log) or stat.S_ISCHR(os.fstat(descriptor).st_mode)


def start_reaper(channel_fd: int) -> int:
    """Starts a process that kills the trials' process groups when this one dies.

    Killing our own group would miss them. Returns a pipe that takes a pid to add, or a negated pid
    to remove.
    """
    source, sink = os.pipe()
    if os.fork():
        os.close(source)
        return sink
    try:
        os.setsid()
        for descriptor in (1, 2, channel_fd, sink):
            os.close(descriptor)
        groups: set[int] = set()
        for pid in map(int, os.fdopen(source)):
            (groups.add if pid > 0 else groups.discard)(abs(pid))
        for group in groups:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)
    finally:
        os._exit(0)
