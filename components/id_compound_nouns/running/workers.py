"""Work through batches of documents, in this process or in several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

import torch
from tqdm import tqdm

from ..readers.parts import Part, batches

Result = TypeVar("Result")
_work: Callable[[list[Part]], Any]


def character_bar(purpose: str, total: int | None = None, is_shown: bool = True) -> tqdm:
    return tqdm(
        desc=purpose, total=total, unit=" characters", unit_scale=True, delay=1, leave=False,
        disable=not is_shown,
    )  # fmt: skip


def map_batches(
    work: Callable[[list[Part]], Result], parts: Iterable[Part], processes: int
) -> Iterator[tuple[list[Part], Result]]:
    """Yield each batch with its result, in order. Each worker is sent `work` only once."""
    if processes == 1:
        yield from ((batch, work(batch)) for batch in batches(parts))
        return
    running: deque[tuple[list[Part], Future[Result]]] = deque()
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(work,))
    try:
        for batch in batches(parts):
            running.append((batch, pool.submit(_in_worker, batch)))
            if len(running) > 2 * processes:
                done, future = running.popleft()
                yield done, future.result()
        yield from ((done, future.result()) for done, future in running)
        pool.shutdown()
    except BrokenProcessPool:
        raise ChildProcessError(
            "a worker process was killed, perhaps for lack of memory: try fewer processes"
        ) from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(work: Callable[[list[Part]], Any]) -> None:
    global _work
    _work = work
    torch.set_num_threads(1)  # the other cores have workers of their own
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _in_worker(batch: list[Part]) -> Any:
    return _work(batch)
