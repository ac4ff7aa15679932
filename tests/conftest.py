import browsers
import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tabletop")

from tabletop import MISHAPS, Table  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("INJURY_LEDGER_DB", raising=False)


@pytest.fixture
def spy(tmp_path):
    return Table(tmp_path / "spy.db", "spycraft")


@pytest.fixture
def living(tmp_path):
    return Table(tmp_path / "living.db", "living-and-dying")


@pytest.fixture
def mara(spy):
    """Action 2 adds her, with no vitality to get in the way."""
    spy.play("add Mara vitality=0 wounds=13 fort=4")
    return spy


@pytest.fixture
def wren(tmp_path):
    """Action 2 adds her, under injury tables. The table rolls, so an untyped die is owed."""
    table = Table(tmp_path / "wren.db", MISHAPS, "--set", "dice=table")
    table.play("add Wren hp=10")
    return table


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield browsers.launch(playwright)
