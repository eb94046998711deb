import argparse
import gc
import os
import platform
import resource

import uvloop

from harness.benchmark.scenarios import SCENARIOS

OPEN_FILES = 10_000


def main() -> None:
    parser = argparse.ArgumentParser("scripts/benchmark", description="Measure the server on this machine.")
    parser.add_argument("scenarios", nargs="*", help=f"any of {', '.join(SCENARIOS)}; all by default")
    parser.add_argument("--seconds", type=float, default=15, help="length of each measurement (15)")
    arguments = parser.parse_args()
    if unknown := set(arguments.scenarios) - set(SCENARIOS):
        parser.error(f"no scenario called {unknown.pop()}")

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    gc.disable()  # The client's own garbage collections would be counted as the server's latency.
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in arguments.scenarios or SCENARIOS:
        print(f"\n{name}: {SCENARIOS[name].__doc__}", flush=True)
        uvloop.run(SCENARIOS[name](arguments.seconds))
        gc.collect()


if __name__ == "__main__":
    main()
