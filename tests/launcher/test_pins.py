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
def test_the_pins_satisfy_pyproject(file, declared):
    pinned = {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, pins(ROOT / file))}
    for wanted in map(Requirement, declared):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier, "Run scripts/pin."


def test_the_tests_run_on_the_versions_that_users_get():
    runtime, uvicorn, dev = (pins(ROOT / f"requirements{kind}.txt") for kind in ("", "-uvicorn", "-dev"))
    assert runtime < uvicorn < dev
