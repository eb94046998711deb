import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from prepare_venv import pins

from harness.site import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
RUNTIME = PYPROJECT["project"]["dependencies"]
UVICORN = RUNTIME + PYPROJECT["project"]["optional-dependencies"]["uvicorn"]
DEV = UVICORN + PYPROJECT["dependency-groups"]["dev"]


@pytest.mark.parametrize(
    ("file", "declared"),
    [("requirements.txt", RUNTIME), ("requirements-uvicorn.txt", UVICORN), ("requirements-dev.txt", DEV)],
)
@pytest.mark.parametrize("computer", [{}, {"sys_platform": "darwin", "platform_machine": "x86_64"}])
def test_the_pins_satisfy_pyproject(file, declared, computer):
    def for_computer(lines):
        return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(computer)]

    lines = [line for line in (ROOT / file).read_text().splitlines() if not line.startswith("#")]
    pinned = {pin.name: next(iter(pin.specifier)).version for pin in for_computer(lines)}
    for wanted in for_computer(declared):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier, "Run scripts/pin."


def test_the_tests_run_on_the_versions_that_users_get():
    runtime, uvicorn, dev = (pins(ROOT / f"requirements{kind}.txt") for kind in ("", "-uvicorn", "-dev"))
    assert runtime < uvicorn < dev


@pytest.mark.parametrize(
    ("installed", "chosen"), [({"python3": 15, "python3.12": 12}, 12), ({"python3": 15}, 15)]
)
def test_a_python_that_the_pins_have_wheels_for_is_preferred(tmp_path, installed, chosen):
    for name, minor in installed.items():
        (tmp_path / name).write_text(
            f"""#!/bin/sh
            [ "$1" = -c ] && exec {sys.executable} -c "import sys; sys.version_info = (3, {minor}); $2"
            echo {minor}; exit 1"""
        )
        (tmp_path / name).chmod(0o700)
    for name in ("dirname", "uname"):
        (tmp_path / name).symlink_to(shutil.which(name))
    result = subprocess.run(
        [ROOT / "scripts/python"], env={"PATH": str(tmp_path)}, capture_output=True, check=False
    )
    assert int(result.stdout) == chosen
