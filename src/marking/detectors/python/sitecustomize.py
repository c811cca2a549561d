"""Watches a Python program. Python imports a module of this name before the program begins.

This module counts the threads, and writes the report. With a seed, it also delays threads for a
moment. The scheduler may delay a thread at any time, so a right program still gives the right
result, but a program with a race may not.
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
from concurrent.futures import ThreadPoolExecutor
from types import FrameType
from typing import Any

import watcher_crashes as crashes
import watcher_updates as updates
import watcher_waits as waits
from watcher_base import OWN_FOLDER, Line, is_the_programs, real_sleep, replace

SEED = int(os.environ["THREADLIFE_SEED"])
SECONDS_TO_WATCH = float(os.environ["THREADLIFE_SECONDS"])

LONGEST_DELAY = 0.02
LAST_DELAY = time.monotonic() + 2  # No delay begins later, so that a run stays short.
LINES_THAT_ARE_WORK = 20
TASKS_TO_HOLD_UP = 40
LEAST_CORES = 4
MOST_EVENTS_TO_TRACE = 300_000  # In each thread. Tracing makes a thread many times slower.

dice = random.Random(SEED)
first_thread = threading.get_ident()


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

    def is_counting_lines(self) -> bool:
        """Returns True in the first thread, until we know that it does more than wait."""
        is_known = self.has_first_worked or self.most > 1
        return not is_known and threading.get_ident() == first_thread

    def count_line(self) -> None:
        if self.unjoined or self.pools_of_tasks:
            self.lines_of_first += 1
            self.has_first_worked = self.lines_of_first > LINES_THAT_ARE_WORK


census = Census()


def delay() -> None:
    if SEED != 0 and time.monotonic() < LAST_DELAY:
        real_sleep(dice.random() * LONGEST_DELAY)


def watched_run(run: Callable[[], None]) -> Callable[[], None]:
    def watched() -> None:
        delay()
        sys.settrace(Tracer())
        try:
            run()
        except Exception as error:
            crashes.end_thread(error)
            raise

    return watched


class Tracer:
    """Python calls this at each call that one thread makes, and at each line that we ask for."""

    def __init__(self) -> None:
        self.events = 0

    def __call__(self, frame: FrameType, event: str, _argument: Any) -> Tracer | None:
        is_counting = census.is_counting_lines()
        self.events += 1
        if self.events > MOST_EVENTS_TO_TRACE and not is_counting:
            sys.settrace(None)
        if event == "call":
            is_wanted = is_counting or updates.has_an_update(frame.f_code)
            return self if is_wanted and is_the_programs(frame) else None
        if is_counting:
            census.count_line()
        if event == "line":
            updates.begin_line(frame)
        # Before Python 3.13, `f_locals` is a copy that is written back after this call. A stale
        # copy would undo another thread's write to a `nonlocal`, and this read refreshes the copy.
        if frame.f_code.co_freevars or frame.f_code.co_cellvars:
            _ = frame.f_locals
        return self


def trace_the_first_thread() -> None:
    tracer = Tracer()
    sys.settrace(tracer)
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        frame.f_trace = tracer if is_the_programs(frame) else None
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
        replace(thread, "run", watched_run(thread.run))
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
            except Exception as error:
                crashes.fail_task(error)
                raise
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


def save_report(lines: list[Line], has_ended: bool) -> None:
    """Writes the report. threadlife's `report_file.rs` describes the lines."""
    lines += [["watched"], *updates.races.values(), *crashes.uncaught]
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
    is_stuck, quiet_seconds = waits.wait_until_stuck(SECONDS_TO_WATCH)
    lines = waits.where_threads_wait()
    lines.append(["stopped", "stuck" if is_stuck else "time", round(1000 * quiet_seconds)])
    # A program that was still running might yet have asked for the results of its tasks.
    save_report(lines + (crashes.unseen() if is_stuck else []), has_ended=False)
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
waits.watch_locks("Lock")
waits.watch_locks("RLock")
crashes.watch()
if SEED == 0:
    # A false count of cores could change the result, so a run with delays keeps the true count.
    pretend_to_have_cores()
else:
    shorten_sleeps()
    delay_after(threading.Semaphore, "release")
    delay_after(threading.Event, "set")
    delay_after(threading.Barrier, "wait")
    delay_after(threading.Condition, "__exit__")
    delay_after(waits.LockWithHolder, "__exit__")
    delay_after(queue.Queue, "put")
    delay_after(queue.Queue, "task_done")
atexit.register(lambda: save_report(crashes.unseen(), has_ended=True))
_thread.start_new_thread(stop_if_it_goes_on, ())
