"""The helpers that every part of the watcher uses."""

from __future__ import annotations

import functools
import os
import time
from types import FrameType

PROGRAMS_FOLDER = os.environ["THREADLIFE_FOLDER"]
OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))

# The fields of one line of the report.
Line = list[object]

real_sleep = time.sleep


def replace(owner: object, name: str, ours: object) -> None:
    """Replaces the attribute `name` of `owner` with our own version."""
    setattr(owner, name, ours)


@functools.cache
def is_the_programs_file(name: str) -> bool:
    path = os.path.realpath(name)
    is_inside = path.startswith(PROGRAMS_FOLDER) and not path.startswith(OWN_FOLDER)
    return is_inside and not name.startswith("<") and "site-packages" not in path


def is_the_programs(frame: FrameType) -> bool:
    return is_the_programs_file(frame.f_code.co_filename)


def place_of(frame: FrameType) -> Line:
    return [os.path.realpath(frame.f_code.co_filename), frame.f_lineno]
