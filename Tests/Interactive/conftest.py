import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def plan(tmp_path):
    """A copy of the example plan."""
    return shutil.copytree(Path(__file__).parents[2] / "examples/plan", tmp_path / "plan")


@pytest.fixture
def environment(tmp_path, plan):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/dayfold").symlink_to(os.environ["DAYFOLD_BINARY"])
    return {
        "HOME": str(tmp_path),
        "PATH": f"{tmp_path}/bin:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "DAYFOLD_DIR": str(plan),
        "DAYFOLD_NOW": "2026-10-14T09:10",
    }
