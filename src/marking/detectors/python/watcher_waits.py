"""Finds out if the program is stuck, and where each thread waits."""

from __future__ import annotations

import queue
import signal
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from types import FrameType
from typing import Any

from watcher_base import Line, is_the_programs, place_of, real_sleep, replace

SECONDS_BETWEEN_LOOKS = 0.1
# A thread that has been woken may still seem to wait, so only a wait this long proves anything.
SECONDS_OF_A_LONG_WAIT = 0.5
# The two clocks in `time_run_by_others` are not read at the same moment.
NANOSECONDS_OF_NOISE = 20_000
MODULES_THAT_WAIT = ("threading", "concurrent.futures.thread", __name__)


class LockWithHolder:
    """A lock that knows which thread holds it."""

    def __init__(self, real: Any) -> None:
        self.real = real
        self.holder = ""
        # The time at which each thread began a wait that has no time limit.
        self.waiting_since: dict[int | None, float] = {}

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if blocking and timeout == -1:
            self.waiting_since[threading.get_ident()] = time.monotonic()
        has_it: bool = self.real.acquire(blocking, timeout)
        self.waiting_since.pop(threading.get_ident(), None)
        if has_it:
            self.holder = threading.current_thread().name
        return has_it

    def holder_for(self, waiter: threading.Thread) -> str:
        """Returns the holder's name, or "" if `waiter` has waited only briefly. The holder of a busy
        lock changes often, so its name would mislead.
        """
        now = time.monotonic()
        waited = now - self.waiting_since.get(waiter.ident, now)
        return self.holder if waited >= SECONDS_OF_A_LONG_WAIT else ""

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


def reason_to_wait(on: object, function: str) -> str:
    """Returns the phrase that follows "waits" in the report, or "" for a thread that is running."""
    if isinstance(on, threading.Barrier):
        return f"at a barrier for {on.parties} that {on.n_waiting} have reached"
    if isinstance(on, threading.Thread):
        return f"for {on.name} to end"
    if isinstance(on, queue.Queue) and function == "join":
        return "for a task_done() for each item of a queue"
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


def caller_of(frame: FrameType) -> Line:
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


def where_threads_wait() -> list[Line]:
    lines: list[Line] = []
    frames = sys._current_frames()
    for thread in threading.enumerate():
        frame, on, function = frames.get(thread.ident or 0), None, ""
        while frame is not None and not is_the_programs(frame):
            on, function = frame.f_locals.get("self", on), frame.f_code.co_name
            frame = frame.f_back
        if frame is not None:
            holder = on.holder_for(thread) if isinstance(on, LockWithHolder) else ""
            reason = reason_to_wait(on, function)
            line: Line = ["wait", thread.name, reason, holder, *place_of(frame)]
            if reason and not isinstance(on, threading.Thread):
                line += caller_of(frame)
            lines.append(line)
        elif thread is threading.main_thread():
            lines.append(["main-ended"])
    return lines


def time_run_by_others() -> int:
    return time.process_time_ns() - time.thread_time_ns()


def waits_with_no_limit(innermost: FrameType) -> bool:
    """Returns True if only another thread can wake the idle thread whose top frame is given."""
    # `run` is innermost when the thread's target is a built-in function, such as `time.sleep`.
    is_in_library = innermost.f_globals.get("__name__") in MODULES_THAT_WAIT
    is_in_a_wait = is_in_library and innermost.f_code.co_name != "run"
    return is_in_a_wait and innermost.f_locals.get("timeout") in (None, -1)


def expects_a_signal() -> bool:
    """Returns True if the program handles a signal such as Ctrl-C, which can end any wait."""
    handlers = [signal.getsignal(number) for number in signal.valid_signals()]
    if any(callable(it) and it is not signal.default_int_handler for it in handlers):
        return True
    frame = sys._current_frames().get(threading.main_thread().ident or 0)
    while frame is not None:
        if is_the_programs(frame) and "KeyboardInterrupt" in frame.f_code.co_names:
            return True
        frame = frame.f_back
    return False


def wait_until_stuck(most_seconds: float) -> tuple[bool, float]:
    """Returns whether the program is stuck, and the seconds for which no thread has run."""
    began = last_active = time.monotonic()
    time_run = time_run_by_others()
    while True:
        real_sleep(SECONDS_BETWEEN_LOOKS)
        now = time.monotonic()
        before, time_run = time_run, time_run_by_others()
        if time_run - before > NANOSECONDS_OF_NOISE:
            last_active = now
        quiet = now - last_active
        is_stuck = False
        if quiet >= SECONDS_OF_A_LONG_WAIT:
            frames = sys._current_frames()
            del frames[threading.get_ident()]
            all_wait = all(waits_with_no_limit(frame) for frame in frames.values())
            is_stuck = all_wait and not expects_a_signal()
        if is_stuck or now - began > most_seconds:
            return is_stuck, quiet
