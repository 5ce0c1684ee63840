"""A call that would run for hours, and the rest of the program beside it."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import gridcert
import pytest

ENDLESS = "60, rule='life'"
# Only a hang takes so long.
PATIENCE = 60


@pytest.mark.parametrize(
    "call",
    [
        f"solve({ENDLESS}",
        f"count({ENDLESS}",
        f"boards({ENDLESS}",
        "score([[0] * 60] * 60, rule='life'",
        "theorem('run:4', derive=True",
    ],
)
def test_ctrl_c_interrupts_and_the_library_goes_on(call):
    program = f"""
import gridcert, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    list(gridcert.{call}, progress=lambda _: print("running", flush=True)))
except KeyboardInterrupt:
    print(threading.active_count(), gridcert.solve(9).value)
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=PATIENCE)[0].endswith("1 42\n")
        finally:
            child.kill()


class EnoughError(Exception):
    pass


def test_other_threads_run_and_solve_meanwhile():
    has_begun, has_finished = threading.Event(), threading.Event()

    def progress(_):
        has_begun.set()
        if has_finished.is_set():
            raise EnoughError

    with ThreadPoolExecutor() as pool:
        endless = pool.submit(
            gridcert.solve, 60, rule="life", progress=progress, time_limit=PATIENCE
        )
        assert has_begun.wait(PATIENCE)
        values = list(pool.map(lambda n: gridcert.solve(n, rule="queens").value, range(4, 9)))
        has_finished.set()
        assert values == [4, 5, 6, 7, 8]
        assert isinstance(endless.exception(), EnoughError)


def test_an_iterator_that_is_dropped_ends_its_search():
    for _ in gridcert.boards(12, rule="pack:I2"):
        assert threading.active_count() == 2
        break
    assert threading.active_count() == 1


def test_the_collector_may_end_an_iterator_from_its_own_thread():
    program = """
import gc, gridcert
gc.set_threshold(20, 1, 1)
for _ in range(200):
    cycle = [gridcert.boards(8, rule="pack:I2")]
    cycle.append(cycle)
    next(cycle[0])
    del cycle
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_program_can_end_with_an_iterator_open():
    program = "import gridcert; kept = gridcert.boards(12, rule='pack:I2'); next(kept)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=PATIENCE)
    assert (done.returncode, done.stderr) == (0, b"")
