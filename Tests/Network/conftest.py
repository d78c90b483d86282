import pytest
from programs import Dayfold, Radicale


@pytest.fixture
def plan(tmp_path):
    plan = Dayfold(tmp_path)
    plan.write("backlog.md", "- [ ] Write the report ~2h #work due:2027-01-08 ^report1\n  Ask for the figures.\n")
    yield plan
    plan.stop()


@pytest.fixture
def radicale(tmp_path):
    server = Radicale(tmp_path / "radicale")
    yield server
    server.stop()
