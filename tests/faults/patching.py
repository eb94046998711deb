"""Ways to change a real server's clock and waiting times, which are no settings."""

import os

from harness.site import ROOT

_MOVABLE_CLOCK = """
import pathlib, time
_real_ns, _offset = time.time_ns, pathlib.Path({offset!r})
time.time_ns = lambda: _real_ns() + int(_offset.read_text()) * 10**9
"""
_GARBAGE_REPORT = """
import gc, signal
def report(*_):
    gc.collect()
    print("Garbage:", *{type(each).__name__ for each in gc.garbage}, flush=True)
signal.signal(signal.SIGUSR1, report)
real_freeze = gc.freeze
gc.freeze = lambda: (real_freeze(), gc.set_debug(gc.DEBUG_SAVEALL))
"""


def _running_first(folder, code):
    """An environment in which every Python process begins by running `code`."""
    (folder / "sitecustomize.py").write_text(code)
    return {"PYTHONPATH": os.pathsep.join([str(folder), str(ROOT)])}


def with_timeouts(folder, **seconds):
    checks = f"assert {set(seconds)!r} <= set(vars(timeouts))"
    code = f"from blackjack_site.serving import timeouts\n{checks}\nvars(timeouts).update({seconds!r})"
    return _running_first(folder, code)


def reporting_garbage(folder):
    """On SIGUSR1 a worker names the types that have been in reference cycles since it started serving."""
    return _running_first(folder, _GARBAGE_REPORT)


class Clock:
    def __init__(self, folder):
        self._offset = folder / "offset"
        self.set_offset(0)
        self.env = _running_first(folder, _MOVABLE_CLOCK.format(offset=str(self._offset)))

    def set_offset(self, seconds):
        draft = self._offset.with_suffix(".new")
        draft.write_text(str(seconds))
        draft.rename(self._offset)
