"""Notes each exception that ends a thread, or that a task throws and the program never looks at."""

from __future__ import annotations

import os
import sys
import threading
from concurrent.futures import Future
from types import TracebackType
from typing import Any

from watcher_base import Line, is_the_programs, replace

MOST = 50

uncaught: list[Line] = []
# The line for each task's exception, until the program asks for that task's result.
failures: dict[int, tuple[BaseException, Line]] = {}


def describe(kind: str, error: BaseException) -> Line:
    place: Line = []
    entry = error.__traceback__
    while entry is not None:
        if is_the_programs(entry.tb_frame):
            place = [os.path.realpath(entry.tb_frame.f_code.co_filename), entry.tb_lineno]
        entry = entry.tb_next
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    return ["crash", threading.current_thread().name, kind, text, *place]


def end_thread(error: BaseException) -> None:
    if len(uncaught) < MOST:
        uncaught.append(describe("uncaught", error))


def fail_task(error: BaseException) -> None:
    if len(failures) < MOST:
        failures[id(error)] = error, describe("unseen", error)


def unseen() -> list[Line]:
    return [line for _, line in list(failures.values())]


def watch_results(name: str) -> None:
    real = getattr(Future, name)

    def ask(future: Future[Any], timeout: float | None = None) -> Any:
        try:
            return real(future, timeout)
        finally:
            # `wait` calls `exception` only to know when to return.
            if sys._getframe(1).f_globals.get("__name__") != Future.__module__ or name == "result":
                failures.pop(id(vars(future).get("_exception")), None)

    replace(Future, name, ask)


def watch() -> None:
    real_hook = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, stack: TracebackType | None) -> None:
        end_thread(error)
        real_hook(kind, error, stack)

    sys.excepthook = hook
    watch_results("result")
    watch_results("exception")
