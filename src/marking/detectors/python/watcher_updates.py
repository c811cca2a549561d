"""Catches two threads that update one variable at the same time, as with `count += 1`.

A thread that is about to run such a line pauses for a moment. If another thread reaches an update
of the same variable meanwhile, then no lock keeps the two apart, and an update can be lost.

A line such as `done = True` is not an update, since Python programs often share a flag that way.
"""

from __future__ import annotations

import _thread
import ast
import dis
import functools
import inspect
import threading
from collections import Counter, defaultdict
from collections.abc import Hashable
from types import CodeType, FrameType, MemberDescriptorType

from watcher_base import Line, is_the_programs_file, place_of, real_sleep

SECONDS_OF_A_PAUSE = 0.02
MOST_PAUSES = 40
# The visits to a line, counted from 1, at which a thread pauses.
VISITS_THAT_PAUSE = (1, 2, 3, 10, 100, 1000, 10_000)
PLAIN_CONTAINERS = (list, dict, defaultdict, Counter, bytearray)

# The report's line for each pair of racing lines.
races: dict[Hashable, Line] = {}
visits: Counter[Hashable] = Counter()
# For each variable at which a thread is paused, the accesses that other threads have begun.
traps: dict[Hashable, list[Line]] = {}
pauses = 0


class UnknownPlace(Exception):
    """The variable cannot be found without running the program's own code."""


def is_an_update(statement: ast.Assign, function: ast.AST) -> bool:
    """Returns True if the new value reads the variable `x`, as in `x = x + 1`. Also returns True
    for `x = old + 1`, if an earlier line of the function reads `x`.
    """
    target = ast.unparse(statement.targets[0])

    def place_read_by(node: ast.expr) -> str:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            owner, method = ast.unparse(node.func.value), node.func.attr
            # `counts.get(word, 0)` reads `counts[word]`.
            return f"{owner}[{ast.unparse(node.args[0])}]" if method == "get" and node.args else ""
        return ast.unparse(node) if isinstance(getattr(node, "ctx", None), ast.Load) else ""

    def reads_in(tree: ast.AST) -> list[ast.expr]:
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.expr)]
        return [node for node in nodes if place_read_by(node) == target]

    if reads_in(statement.value):
        return True
    # A call, as in `x = queue.get()`, may synchronise with the other thread.
    has_a_call = any(isinstance(node, ast.Call) for node in ast.walk(statement.value))
    if has_a_call or isinstance(statement.value, ast.Constant):
        return False
    return any(read.lineno < statement.lineno for read in reads_in(function))


@functools.cache
def updates_in(file: str) -> dict[int, ast.expr]:
    """Returns the variable that each line of the file updates, by the line's number."""
    try:
        with open(file, "rb") as source:
            text = source.read()
        tree = ast.parse(text)
    except (OSError, SyntaxError, ValueError):
        return {}
    lines = text.splitlines()
    found: dict[int, ast.expr] = {}
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for function in [tree, *functions]:
        for node in ast.walk(function):
            if isinstance(node, ast.AugAssign):
                target: ast.expr = node.target
            elif isinstance(node, ast.Assign) and function is not tree:
                if not is_an_update(node, function):
                    continue
                target = node.targets[0]
            else:
                continue
            # In `with lock: count += 1`, the line begins before the lock is taken.
            if not lines[node.lineno - 1][: node.col_offset].strip():
                found[node.lineno] = target
    return found


def is_local(target: ast.expr, code: CodeType) -> bool:
    name = target.id if isinstance(target, ast.Name) else None
    return name in code.co_varnames and name not in code.co_cellvars


@functools.cache
def has_an_update(code: CodeType) -> bool:
    updates = updates_in(code.co_filename) if is_the_programs_file(code.co_filename) else {}
    targets = [updates.get(number or 0) for _, number in dis.findlinestarts(code)]
    return any(target and not is_local(target, code) for target in targets)


def value_of(node: ast.expr, frame: FrameType) -> object:
    """Evaluates a name, a field or an item, and runs none of the program's code."""
    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        scope = frame.f_locals if node.id in frame.f_locals else frame.f_globals
        return scope[node.id]
    if isinstance(node, ast.Attribute):
        owner = value_of(node.value, frame)
        value = inspect.getattr_static(owner, node.attr)
        if isinstance(value, MemberDescriptorType):
            return getattr(owner, node.attr)
        if not isinstance(owner, _thread._local) and not hasattr(type(value), "__get__"):
            return value
    if isinstance(node, ast.Subscript):
        items, index = value_of(node.value, frame), value_of(node.slice, frame)
        if type(items) in PLAIN_CONTAINERS and isinstance(index, (int, str)):
            if isinstance(items, dict):
                return items.get(index)
            if isinstance(items, (list, bytearray)) and isinstance(index, int):
                return items[index]
    raise UnknownPlace


def key_of(target: ast.expr, frame: FrameType) -> Hashable:
    if isinstance(target, ast.Attribute):
        return id(value_of(target.value, frame)), target.attr
    if isinstance(target, ast.Subscript):
        return id(value_of(target.value, frame)), repr(value_of(target.slice, frame))
    return id(frame.f_globals), ast.unparse(target)


def begin_line(frame: FrameType) -> None:
    target = updates_in(frame.f_code.co_filename).get(frame.f_lineno)
    if target is None or is_local(target, frame.f_code):
        return
    line = frame.f_code, frame.f_lineno
    visits[line] += 1
    may_pause = visits[line] in VISITS_THAT_PAUSE and pauses < MOST_PAUSES
    if may_pause or traps:
        try:
            meet_or_pause(target, frame, may_pause and threading.active_count() > 1)
        except (UnknownPlace, LookupError, AttributeError):
            pass


def meet_or_pause(target: ast.expr, frame: FrameType, may_pause: bool) -> None:
    global pauses
    before = value_of(target, frame)
    # `results += [x]` changes the list in one step, and stores the same list again.
    if isinstance(before, (list, set, dict)):
        return
    key = key_of(target, frame)
    own: Line = [threading.current_thread().name, "write", *place_of(frame), ""]
    others: list[Line] = []
    trap = traps.setdefault(key, others) if may_pause else traps.get(key, others)
    if trap is not others:
        trap.append(own)
    elif may_pause:
        pauses += 1
        real_sleep(SECONDS_OF_A_PAUSE)
        del traps[key]
        # Two calls of a function each have their own variable, though the two have one name.
        is_shared = not isinstance(target, ast.Name) or value_of(target, frame) is not before
        for other in others if is_shared else []:
            races[(*other[2:], *own[2:])] = ["race", ast.unparse(target), *other, *own]
