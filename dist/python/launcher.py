"""The process that runs a Python agent. It uses the standard library only, from Python 3.8 on.

It answers the main process in JSON lines on descriptor 3. It either runs one trial itself, or
imports the agent once and forks a child for each trial.
"""

from __future__ import annotations

import gc
import importlib
import importlib.util
import inspect
import json
import os
import signal
import socket
import sys
import threading
import time
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Awaitable, Callable, NoReturn

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

# The sibling modules have a prefix so that they cannot shadow a module of the agent's. Their folder
# leaves sys.path before the agent is imported. It is the Action's own, so no __pycache__ is
# written.
if sys.path[:1] != [os.path.dirname(os.path.realpath(__file__))]:
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))
saved_dont_write, sys.dont_write_bytecode = sys.dont_write_bytecode, True
from _dystopic_answer import NotText, answer_as_data  # noqa: E402
from _dystopic_errors import only_member, outline  # noqa: E402
from _dystopic_fork import fork_blocker, open_descriptors, start_reaper  # noqa: E402

sys.dont_write_bytecode = saved_dont_write

CHANNEL_FD = 3
TRIAL_VARIABLES = {
    "proxy_url": "DYSTOPIC_ODYSSEY_PROXY_URL",
    "run_token": "DYSTOPIC_RUN_TOKEN",
    "mcp_url": "DYSTOPIC_MCP_URL",
}

# How long to wait for threads and tasks that a turn leaves running. They would run in production,
# so their tool calls should be graded.
LINGER_S = 1
POOL_THREADS = ("ThreadPoolExecutor", "asyncio_", "AnyIO")


class LoadError(Exception):
    """The agent cannot be loaded. The message is shown to the user as it is."""


class NeedsTrial(BaseException):
    """Aborts an import that reads a variable which is only set during a trial."""


class Launcher:
    """The main process calls the public methods. protocol.ts declares them."""

    run: Callable[..., object]
    reaper: int
    loop: AbstractEventLoop | None = None

    def __init__(self, checkout: str) -> None:
        self.checkout = Path(checkout)

    def load(self, file: str, name: str) -> None:
        try:
            module = import_file(Path(file), self.checkout)
        except (Exception, SystemExit) as error:
            raise LoadError(self._describe(error)) from None
        found = getattr(module, name, None)
        if not callable(found):
            raise LoadError(f'it defines no function named "{name}"')
        signature = inspect.signature(found)
        try:
            signature.bind({}, **keywords_for(found, TRIAL_VARIABLES))
        except TypeError:
            wanted = f"{name}(task, *, proxy_url, run_token)"
            raise LoadError(f"{name}{signature} cannot be called as {wanted}") from None
        self.run = found

    def load_for_forks(self, file: str, name: str) -> str | None:
        """Loads the agent, and returns what the import did that makes forking unsafe, if any."""
        self.reaper = start_reaper(CHANNEL_FD)
        already_open = open_descriptors()
        read: list[str] = []
        plain = type(os.environ)

        def watch(environ: os._Environ[str], key: str) -> str:
            if key in TRIAL_VARIABLES.values():
                read.append(key)
                raise NeedsTrial
            return plain.__getitem__(environ, key)

        os.environ.__class__ = type("Watched", (plain,), {"__getitem__": watch})
        try:
            self.load(file, name)
        except BaseException:
            if not read:
                raise
        finally:
            os.environ.__class__ = plain

        if read:
            return f"reads {read[0]}"
        if blocker := fork_blocker(already_open):
            return blocker
        if inspect.iscoroutinefunction(self.run):
            importlib.import_module("asyncio")
        # Garbage collection writes to every object, which would copy every page in every fork.
        gc.freeze()
        return None

    def fork(self, address: str) -> int:
        log, channel = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
        with log, channel:
            log.connect(address)
            channel.connect(address)
            pid = os.fork()
            if pid == 0:
                self._serve_trial(log, channel)
        return pid

    def reap(self, pid: int) -> str:
        """Ends a trial's process and all that it started, and says how the process ended."""
        for kill in (os.kill, os.killpg):
            with suppress(ProcessLookupError):
                kill(pid, signal.SIGKILL)
        os.write(self.reaper, b"-%d\n" % pid)
        status = os.waitpid(pid, 0)[1]
        if os.WIFSIGNALED(status):
            return f"was killed by {signal.Signals(os.WTERMSIG(status)).name}"
        return f"exited with code {os.WEXITSTATUS(status)}"

    def ask(self, task: object, access: dict[str, str], most_bytes: int) -> dict[str, object]:
        os.environ.update({TRIAL_VARIABLES[key]: value for key, value in access.items()})
        earlier = set(threading.enumerate())
        try:
            reply = self.run(task, **keywords_for(self.run, access))
            if inspect.isawaitable(reply):
                reply = self._await(reply)
            deadline = time.monotonic() + LINGER_S
            for thread in set(threading.enumerate()) - earlier:
                if not thread.daemon and not thread.name.startswith(POOL_THREADS):
                    thread.join(deadline - time.monotonic())
        except SystemExit as exit:
            return {"failure": f"exited with {exit.code or 0!r} before it answered"}
        except BaseException as raised:
            error = only_member(raised)
            frames = error.__traceback__
            while frames and frames.tb_frame.f_code.co_filename == __file__:
                frames = frames.tb_next
            traceback.print_exception(type(error), error, frames)
            return self._raised(error)
        try:
            data = answer_as_data(reply)
        except NotText as error:
            return {"failure": f"returned an object of type {error}; return its text instead"}
        except Exception as error:
            return self._raised(error)
        return {"too_long": True} if len(json.dumps(data)) > most_bytes else {"reply": data}

    def _serve_trial(self, log: socket.socket, channel: socket.socket) -> NoReturn:
        try:
            os.setpgid(0, 0)
            os.write(self.reaper, b"%d\n" % os.getpid())
            os.close(self.reaper)
            os.dup2(log.fileno(), 1)
            os.dup2(log.fileno(), 2)
            os.dup2(channel.fileno(), CHANNEL_FD, inheritable=False)
            channel.close()
            # We detect a crash by the channel closing, so the agent's children must not hold it.
            void = os.open(os.devnull, os.O_RDWR)
            os.register_at_fork(after_in_child=lambda: os.dup2(void, CHANNEL_FD))
            # Python reseeds its own generator in a fork, but NumPy does not.
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed()
            serve(self)
        finally:
            os._exit(1)

    def _await(self, reply: Awaitable[object]) -> object:
        import asyncio

        # One loop for all turns, since an async client stays bound to the first that used it.
        loop = self.loop = self.loop or asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
        earlier = asyncio.all_tasks(loop)
        result = loop.run_until_complete(reply)
        if started := asyncio.all_tasks(loop) - earlier:
            loop.run_until_complete(asyncio.wait(started, timeout=LINGER_S))
        return result

    def _raised(self, error: BaseException) -> dict[str, object]:
        summary = self._describe(error)
        return {"failure": f"raised {summary}", "summary": summary, "error": outline(error)}

    def _describe(self, error: BaseException) -> str:
        """An error, with the one line of its traceback that the user can act on."""
        places = [
            (each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)
        ]
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
        own = [
            f" (at {Path(file).relative_to(self.checkout)}:{line})"
            for file, line in places
            if self.checkout in Path(file).parents and "site-packages" not in file
        ]
        return f"{type(error).__name__}: {error}{own[-1] if own else ''}"


def import_file(file: Path, checkout: Path) -> object:
    """Imports a file so that it can import its siblings, its package and the repo's root."""
    root = file.parent
    while (root / "__init__.py").exists() and root != checkout:
        root = root.parent
    sys.path[:1] = dict.fromkeys([str(root), os.getcwd()])
    # These go last, so that a package's types.py or a root folder shadows nothing installed.
    sys.path += [str(file.parent), str(checkout)]
    sys.argv = [str(file)]

    if root != file.parent:
        return importlib.import_module(".".join(file.relative_to(root).with_suffix("").parts))
    # A folder with no __init__.py is a package too, and its files may use relative imports.
    anchor = Path.cwd() if Path.cwd() in file.parents else root
    name = ".".join(file.relative_to(anchor).with_suffix("").parts).lstrip(".")
    spec = importlib.util.spec_from_file_location(name, file)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module


def keywords_for(run: Callable[..., object], access: dict[str, str]) -> dict[str, str]:
    parameters = inspect.signature(run).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    # A wrapper may pass its **kwargs to a function that takes only proxy_url and run_token.
    return {
        key: value
        for key, value in access.items()
        if key in parameters or (takes_any and key != "mcp_url")
    }


def serve(launcher: Launcher) -> None:
    with open(CHANNEL_FD, "rb", closefd=False) as requests:
        for line in requests:
            request = json.loads(line)
            try:
                reply = {"result": getattr(launcher, request["method"])(**request["params"])}
            except Exception as error:
                reply = {"error": str(error) if isinstance(error, LoadError) else repr(error)}
            with open(CHANNEL_FD, "wb", closefd=False) as replies:
                replies.write(json.dumps({"id": request["id"], **reply}).encode() + b"\n")


if __name__ == "__main__":
    os.set_inheritable(CHANNEL_FD, False)
    with suppress(ConnectionError):
        serve(Launcher(sys.argv[1]))
    # The main process is gone.
    if hasattr(os, "killpg"):
        os.killpg(os.getpgrp(), signal.SIGKILL)
    os._exit(1)
