"""Running a job of the C library; src/binding/binding.h is the other side.

A job has a thread of its own, which holds the GIL only to hand over a record. The caller waits in
Python, where Ctrl-C can reach it.
"""

import ctypes
import queue
import sys
import threading
import weakref
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from decimal import Decimal
from enum import IntEnum
from pathlib import Path

Field = tuple[str, bytes]
Record = dict[str, str]


class Error(Exception):
    """Any error of gridcert's."""


class RejectedError(Error):
    """A certificate does not prove its claim."""


class BadInputError(Error, ValueError):
    """A rule, board, file or number is malformed, or past a stated limit."""


class UndecidedError(Error):
    """A limit came first, and there are no bounds to return."""


class FailedError(Error):
    """A file could not be written, memory ran out, or a solver failed."""


class Status(IntEnum):
    """The values of gridcert_status."""

    OK = 0
    WRONG = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    FAILED = 4


_ERRORS = {
    Status.WRONG: RejectedError,
    Status.BAD_INPUT: BadInputError,
    Status.UNDECIDED: UndecidedError,
    Status.FAILED: FailedError,
}
_RECORDS_AHEAD = 64
# A signal that another thread has taken does not end a wait.
_WAIT_SECONDS = 0.1

_Listener = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p, ctypes.c_size_t)
_library = ctypes.CDLL(str(Path(__file__).with_name("libbinding.so")))
_library.gridcert_call_new.argtypes = [_Listener, ctypes.c_void_p, ctypes.c_void_p]
_library.gridcert_call_new.restype = ctypes.c_void_p
_library.gridcert_call_give.restype = ctypes.c_bool


def number(record: Record, name: str) -> int | None:
    """A field that may be missing. int() alone refuses a count of over 4,300 digits."""
    return int(Decimal(record[name])) if name in record else None


def raise_for(end: Record) -> None:
    """Raises unless the job has ended well."""
    status = Status(int(end["status"]))
    if status:
        raise _ERRORS[status](end["message"])


class _Inbox:
    """Gathers fields into records. The job waits while the caller is far behind.

    The garbage collector may close it at any point of any thread, which SimpleQueue allows.
    """

    def __init__(self) -> None:
        self._records: queue.SimpleQueue[Record | None] = queue.SimpleQueue()
        self._room: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._fields: Record = {}
        self._is_closed = False
        for _ in range(_RECORDS_AHEAD):
            self._room.put(None)

    def hear(self, name: bytes, text: int, size: int) -> None:
        self._fields[name.decode()] = ctypes.string_at(text, size).decode(errors="replace")
        if name == b"kind":
            self.put(self._fields)
            self._fields = {}

    def put(self, record: Record | None) -> None:
        if not self._is_closed:
            self._records.put(record)
            self._room.get()

    def take(self) -> Record | None:
        while True:
            with suppress(queue.Empty):
                record = self._records.get(timeout=_WAIT_SECONDS)
                self._room.put(None)
                return record

    def close(self) -> None:
        self._is_closed = True
        self._room.put(None)


class Call:
    """One job. Afterwards it keeps the theorem that the job has found, to lend to other calls."""

    def __init__(self, job: str, fields: Iterable[Field], lender: "Call | None" = None) -> None:
        self._job = job
        self._lender = lender
        self._inbox = _Inbox()
        self._listener = _Listener(self._inbox.hear)
        self._handle: ctypes.c_void_p = ctypes.c_void_p(
            _library.gridcert_call_new(self._listener, None, lender._handle if lender else None)
        )
        if not self._handle:
            raise MemoryError
        # At exit a job may still be running.
        weakref.finalize(self, _library.gridcert_call_free, self._handle).atexit = False  # type: ignore[misc]
        for name, value in fields:
            size = ctypes.c_size_t(len(value))
            if not _library.gridcert_call_give(self._handle, name.encode(), value, size):
                raise MemoryError

    def _work(self) -> None:
        _library.gridcert_call_run(self._handle, self._job.encode())
        self._inbox.put(None)

    def stream(self) -> Generator[Record, None, None]:
        """Yields each record, up to "end". Closing it, or any exception, cancels the job."""
        thread = threading.Thread(target=self._work, name="gridcert", daemon=True)
        try:
            thread.start()
            yield from iter(self._inbox.take, None)
        finally:
            _library.gridcert_call_cancel(self._handle)
            self._inbox.close()
            can_wait = thread is not threading.current_thread() and not sys.is_finalizing()
            if can_wait and thread.is_alive():
                thread.join()

    def run(
        self, watch: Callable[[Record], None] | None = None, *, finding: str | None = None
    ) -> dict[str, Record]:
        """The last record of each kind. `watch` sees each as it comes.

        It raises unless the job has ended well. But a limit or an illegal board is no error once
        the job has told a record of the kind `finding`.
        """
        last = {}
        with closing(self.stream()) as records:
            for record in records:
                last[record["kind"]] = record
                if watch:
                    watch(record)
        if finding not in last or int(last["end"]["status"]) not in (
            Status.UNDECIDED,
            Status.WRONG,
        ):
            raise_for(last["end"])
        return last
