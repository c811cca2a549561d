"""Watches a Python program. Python imports a module of this name before the program begins.

This module counts the threads, and reports where they wait if the program is stuck. With a seed,
it also delays threads for a moment. The scheduler may delay a thread at any time, so a right
program still gives the right board, but a program with a race may not.
"""

from __future__ import annotations

import _thread
import atexit
import importlib.machinery
import importlib.util
import os
import queue
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from types import FrameType
from typing import Any

PROGRAMS_FOLDER = os.environ["THREADLIFE_FOLDER"]
OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))
SEED = int(os.environ["THREADLIFE_SEED"])
SECONDS_TO_WATCH = float(os.environ["THREADLIFE_SECONDS"])

LONGEST_DELAY = 0.02
LAST_DELAY = time.monotonic() + 2  # No delay begins later, so that a run stays short.
LINES_THAT_ARE_WORK = 20
TASKS_TO_HOLD_UP = 40
LEAST_CORES = 4

dice = random.Random(SEED)
real_sleep = time.sleep


class Census:
    def __init__(self) -> None:
        # The threads that were started and not yet joined.
        self.unjoined: set[threading.Thread] = set()
        # The pool of each task that has not ended.
        self.pools_of_tasks: list[ThreadPoolExecutor] = []
        self.submitted = 0
        # The most threads that had work at the same time.
        self.most = 0
        # The number of lines that the first thread has run since it last started a thread.
        self.lines_of_first = 0
        self.has_first_worked = False

    def note_a_start(self) -> None:
        if self.most == 0:
            trace_the_first_thread()
        tasks = Counter(list(self.pools_of_tasks))
        in_pools = sum(min(count, pool._max_workers) for pool, count in tasks.items())
        self.most = max(self.most, len(self.unjoined) + in_pools)
        self.lines_of_first = 0


census = Census()


def replace(owner: object, name: str, ours: object) -> None:
    """Replaces the attribute `name` of `owner` with our own version."""
    setattr(owner, name, ours)


def is_the_programs(frame: FrameType) -> bool:
    name = frame.f_code.co_filename
    path = os.path.realpath(name)
    is_inside = path.startswith(PROGRAMS_FOLDER) and not path.startswith(OWN_FOLDER)
    return is_inside and not name.startswith("<") and "site-packages" not in path


def delay() -> None:
    if SEED != 0 and time.monotonic() < LAST_DELAY:
        real_sleep(dice.random() * LONGEST_DELAY)


def after_a_delay(work: Callable[..., Any]) -> Callable[..., Any]:
    def delayed(*arguments: Any, **named: Any) -> Any:
        delay()
        return work(*arguments, **named)

    return delayed


def count_line(frame: FrameType, event: str, _argument: Any) -> Any:
    """Traces the first thread, until we know that it does more than wait."""
    if census.has_first_worked or census.most > 1:
        sys.settrace(None)
        return None
    if event == "call":
        return count_line if is_the_programs(frame) else None
    if census.unjoined or census.pools_of_tasks:
        census.lines_of_first += 1
        census.has_first_worked = census.lines_of_first > LINES_THAT_ARE_WORK
    return count_line


def trace_the_first_thread() -> None:
    sys.settrace(count_line)
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        frame.f_trace = count_line if is_the_programs(frame) else None
        frame = frame.f_back


def has_work(thread: threading.Thread) -> bool:
    """Returns False for `Thread(target=work(row))`, which calls `work` at once and leaves the
    thread no work.
    """
    has_own_run = getattr(thread.run, "__func__", None) is not threading.Thread.run
    return has_own_run or callable(getattr(thread, "_target", None))


def watch_threads() -> None:
    real_start, real_join = threading.Thread.start, threading.Thread.join

    def start(thread: threading.Thread) -> None:
        # A pool's threads count only while they have a task.
        is_of_a_pool = sys._getframe(1).f_globals.get("__name__") == "concurrent.futures.thread"
        is_counted = has_work(thread) and not is_of_a_pool
        replace(thread, "run", after_a_delay(thread.run))
        if is_counted:
            census.unjoined.add(thread)
            census.note_a_start()
        real_start(thread)

    def join(thread: threading.Thread, timeout: float | None = None) -> None:
        real_join(thread, timeout)
        if not thread.is_alive():
            census.unjoined.discard(thread)

    replace(threading.Thread, "start", start)
    replace(threading.Thread, "join", join)


def watch_tasks() -> None:
    real_submit = ThreadPoolExecutor.submit

    def submit(pool: ThreadPoolExecutor, task: Any, /, *arguments: Any, **named: Any) -> Any:
        if not callable(task):
            return real_submit(pool, task, *arguments, **named)
        census.submitted += 1
        is_held_up = SEED == 0 and census.submitted <= TASKS_TO_HOLD_UP

        def watched() -> Any:
            # Without a delay, a quick task could end before the next is submitted, and look serial.
            if is_held_up:
                real_sleep(LONGEST_DELAY)
            delay()
            try:
                return task(*arguments, **named)
            finally:
                census.pools_of_tasks.remove(pool)

        census.pools_of_tasks.append(pool)
        if census.most < pool._max_workers or census.most < 2:
            census.note_a_start()
        return real_submit(pool, watched)

    replace(ThreadPoolExecutor, "submit", submit)


def delay_after(kind: type, name: str) -> None:
    """Adds a random delay after the method `name`, with which a thread signals or leaves a
    barrier.
    """
    real = getattr(kind, name)

    def call(*arguments: Any, **named: Any) -> Any:
        result = real(*arguments, **named)
        if is_the_programs(sys._getframe(1)) and dice.random() < 0.5:
            delay()
        return result

    replace(kind, name, call)


def shorten_sleeps() -> None:
    """Shortens the program's sleeps, as if the other threads were slower. This exposes a program
    that sleeps in place of a join.
    """

    def sleep(seconds: float) -> None:
        is_shortened = is_the_programs(sys._getframe(1))
        real_sleep(min(seconds, 0.001) if is_shortened else seconds)

    replace(time, "sleep", sleep)


class LockWithHolder:
    """A lock that knows which thread holds it."""

    def __init__(self, real: Any) -> None:
        self.real = real
        self.holder = ""

    def acquire(self, *arguments: Any, **named: Any) -> bool:
        has_it: bool = self.real.acquire(*arguments, **named)
        if has_it:
            self.holder = threading.current_thread().name
        return has_it

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_exception: object) -> None:
        self.real.release()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


def watch_locks(name: str) -> None:
    real = getattr(threading, name)

    def make() -> Any:
        return LockWithHolder(real()) if is_the_programs(sys._getframe(1)) else real()

    replace(threading, name, make)


def reason_to_wait(on: object) -> str:
    """Returns the phrase that follows "waits" in the report, or "" for a thread that is running."""
    if isinstance(on, threading.Barrier):
        return f"at a barrier for {on.parties} that {on.n_waiting} have reached"
    if isinstance(on, threading.Thread):
        return f"for {on.name} to end"
    reasons = {
        LockWithHolder: "for a lock",
        threading.Semaphore: "for a semaphore's permit",
        threading.Condition: "for a notify",
        threading.Event: "for an event",
        queue.Queue: "on a queue",
        Future: "for a task to end",
        ThreadPoolExecutor: "for a pool's tasks to end",
    }
    return next((reason for kind, reason in reasons.items() if isinstance(on, kind)), "")


def place_of(frame: FrameType) -> list[object]:
    return [os.path.realpath(frame.f_code.co_filename), frame.f_lineno]


def caller_of(frame: FrameType) -> list[object]:
    """Returns the place that called the frame's object, since a wait may be inside the student's
    own semaphore or barrier.
    """
    own_object = frame.f_locals.get("self")
    caller = frame.f_back
    while caller is not None:
        is_same_object = own_object is not None and caller.f_locals.get("self") is own_object
        if is_the_programs(caller) and not is_same_object:
            return place_of(caller)
        caller = caller.f_back
    return []


def where_threads_wait() -> list[list[object]]:
    lines: list[list[object]] = []
    frames = sys._current_frames()
    for thread in threading.enumerate():
        frame, on = frames.get(thread.ident or 0), None
        while frame is not None and not is_the_programs(frame):
            on = frame.f_locals.get("self", on)
            frame = frame.f_back
        if frame is not None:
            holder = on.holder if isinstance(on, LockWithHolder) else ""
            reason = reason_to_wait(on)
            line: list[object] = ["wait", thread.name, reason, holder, *place_of(frame)]
            if reason and not isinstance(on, threading.Thread):
                line += caller_of(frame)
            lines.append(line)
        elif thread is threading.main_thread():
            lines.append(["main-ended"])
    return lines


def save_report(lines: list[list[object]], has_ended: bool) -> None:
    """Writes the report. threadlife's `observation.rs` describes the lines."""
    lines.append(["watched"])
    # Other processes may share the work, and we cannot count their threads.
    makers_of_processes = ("multiprocessing.popen_", "mpi4py")
    has_processes = any(name.startswith(makers_of_processes) for name in list(sys.modules))
    if census.most > 1 or census.has_first_worked or (has_ended and not has_processes):
        lines.append(["threads", census.most, str(census.has_first_worked).lower()])
    elif has_processes:
        lines.append(["uncounted", "it starts processes, which may share the work"])
    path = os.path.join(os.environ["THREADLIFE_REPORTS"], f"report.{os.getpid()}")
    with open(path, "w", encoding="utf-8") as report:
        for fields in lines:
            print(*(" ".join(str(field).split()) for field in fields), sep="\t", file=report)


def stop_if_it_goes_on() -> None:
    real_sleep(SECONDS_TO_WATCH)
    save_report(where_threads_wait(), has_ended=False)
    os._exit(1)


def run_the_systems_own() -> None:
    """Runs the system's own `sitecustomize` module, such as Debian's, which this module hides."""
    others = [folder for folder in sys.path if os.path.abspath(folder) != OWN_FOLDER]
    found = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if found is not None and found.loader is not None:
        found.loader.exec_module(importlib.util.module_from_spec(found))


def pretend_to_have_cores() -> None:
    """Reports at least LEAST_CORES. Otherwise, on a machine with one core, a program that asks
    would start one thread.
    """
    cores = max(LEAST_CORES, os.cpu_count() or 1)
    replace(os, "cpu_count", lambda: cores)
    replace(os, "process_cpu_count", lambda: cores)
    replace(os, "sched_getaffinity", lambda _process: set(range(cores)))


run_the_systems_own()
watch_threads()
watch_tasks()
watch_locks("Lock")
watch_locks("RLock")
if SEED == 0:
    # A false count of cores could change the board, so a run with delays keeps the true count.
    pretend_to_have_cores()
else:
    shorten_sleeps()
    delay_after(threading.Semaphore, "release")
    delay_after(threading.Event, "set")
    delay_after(threading.Barrier, "wait")
    delay_after(threading.Condition, "__exit__")
    delay_after(LockWithHolder, "__exit__")
    delay_after(queue.Queue, "put")
    delay_after(queue.Queue, "task_done")
atexit.register(save_report, [], has_ended=True)
_thread.start_new_thread(stop_if_it_goes_on, ())
