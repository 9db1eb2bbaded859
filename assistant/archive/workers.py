"""Worker processes. Unlike the standard pools, this knows which task a dead worker had, and stops at once."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, NamedTuple, TypeVar, cast

from assistant import InputError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_ATTEMPTS = 2
# Windows can't wait on more.
_MOST_WORKERS = 60


class _Errand(NamedTuple, Generic[_Task]):
    task: _Task
    attempt: int


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def start_method() -> str:
    """Forking saves each worker its imports, but is safe only on Linux and with no other thread."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


class Workers:
    """A worker is started when there is a task for it."""

    def __init__(self, most: int) -> None:
        self._most = min(most, _MOST_WORKERS)
        self._processes: dict[Connection, BaseProcess] = {}

    def close(self) -> None:
        for pipe in list(self._processes):
            self._dismiss(pipe)

    def map(
        self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]
    ) -> Iterator[tuple[_Task, _Result | InputError]]:
        """Results in the order of finishing. A task that loses its worker is tried again before it is given up."""
        waiting = [_Errand(task, 1) for task in tasks][::-1]
        busy: dict[Connection, _Errand[_Task]] = {}
        while waiting or busy:
            while waiting and len(busy) < self._most:
                pipe = next((pipe for pipe in self._processes if pipe not in busy), None) or self._hire()
                busy[pipe] = waiting.pop()
                with suppress(OSError):  # A dead worker shows when its answer is read.
                    pipe.send((work, busy[pipe].task))
            pipe = cast(Connection, wait(list(busy))[0])
            task, attempt = busy.pop(pipe)
            try:
                result = pipe.recv()
            except (EOFError, OSError):
                self._dismiss(pipe)
                if attempt < _ATTEMPTS:
                    waiting.append(_Errand(task, attempt + 1))
                    continue
                result = InputError("archive.worker-lost")
            yield task, result

    def _hire(self) -> Connection:
        context: Any = multiprocessing.get_context(start_method())
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        try:
            with _deaf_to_interrupts():
                process.start()
                self._processes[ours] = process
        except OSError as failure:
            raise InputError("archive.no-worker", cause=failure.strerror) from None
        theirs.close()
        return cast(Connection, ours)

    def _dismiss(self, pipe: Connection) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """A worker inherits this, so Ctrl+C during its imports prints no traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _die_with_parent() -> None:
    """An orphan might write a secret report into a folder that the next run has made public."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _attempt(work: Callable[[_Task], _Result], task: _Task) -> _Result | InputError:
    try:
        return work(task)
    except InputError as failure:
        return failure
    except MemoryError:
        return InputError("archive.worker-lost")
    except Exception as failure:  # Our fault in one thread mustn't cost the rest. Its text might quote a secret.
        return InputError("archive.our-fault", kind=type(failure).__name__)
