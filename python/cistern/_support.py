"""What the other modules share."""

import inspect
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

FilePath = str | os.PathLike[str]
Progress = Callable[[float], object]
T = TypeVar("T")


def takes(keywords: type) -> Callable[[T], T]:
    """Adds the list of these keywords to a docstring."""

    def add(function: T) -> T:
        function.__doc__ = f"{inspect.getdoc(function)}\n\n{keywords.__doc__}"
        return function

    return add


def interruptibly(work: Callable[[], T]) -> T:
    """Runs work that cannot be stopped, so that Ctrl-C need not wait for it. It then finishes unheeded."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome.result()
