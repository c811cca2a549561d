"""Small programs with no board. The argument names the one to run."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

balance = 0
locks = [threading.Lock(), threading.Lock()]
both_hold_one = threading.Barrier(2)
own = threading.local()


class Account:
    def __init__(self):
        self.balance = 0
        self.is_open = True


shared = Account()


def right(number):
    global balance
    own.count = 0
    private = Account()
    calls = 0

    def count():
        nonlocal calls
        calls += 1

    for _ in range(100):
        own.count += 1
        private.balance += 1
        count()
        shared.is_open = False
        with locks[0]:
            balance += 1
    assert calls == 100


def race(number):
    global balance
    for _ in range(100):
        balance += 1


def read_then_write(number):
    for _ in range(100):
        old = shared.balance
        shared.balance = old + 1


def cycle(number):
    with locks[number]:
        both_hold_one.wait()
        with locks[1 - number]:
            pass


def no_set(number):
    threading.Event().wait()


def asleep(number):
    threading.Event().wait(60)


def for_ever(number):
    while True:
        with locks[0]:
            time.sleep(0.01)


def throws(number):
    raise ValueError("overdrawn")


def unseen(number):
    with ThreadPoolExecutor() as pool:
        pool.submit(throws, number)


def seen(number):
    with ThreadPoolExecutor() as pool:
        print(pool.submit(throws, number).exception())


counts = {}


def count_words(number):
    for _ in range(100):
        counts["a"] = counts.get("a", 0) + 1


def until_ctrl_c(number):
    threading.Event().wait()


if sys.argv[1] == "until-ctrl-c":
    signal.signal(signal.SIGINT, lambda *_: sys.exit())
work = globals()[sys.argv[1].replace("-", "_")]
threads = [threading.Thread(target=work, args=(it,), name=f"teller-{it}") for it in range(2)]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
