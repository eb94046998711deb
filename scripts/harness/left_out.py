"""The last line of a test run, which says what this machine could not test and what to install."""

from collections import Counter
from collections.abc import Iterable

# When this variable names a file, pytest adds the reason for each skipped test to it, one a line, and leaves
# the last line to scripts/run_tests.py, which runs pytest several times.
SKIP_LOG_VARIABLE = "TEST_SKIP_LOG"


def describe(skip_reasons: Iterable[str], other_omissions: Iterable[str] = ()) -> str:
    """`skip_reasons` has one entry for each skipped test. Returns "" if nothing was left out."""
    parts = [
        f"{count} {'test' if count == 1 else 'tests'}, because {reason.rstrip('.')}"
        for reason, count in Counter(skip_reasons).most_common()
    ]
    parts += other_omissions
    return f"Left out: {'; '.join(parts)}." if parts else ""
