import gc
import hashlib
import itertools
import os
import shutil
import sys
import uuid

import browsers
import pytest
from firefox import Firefox
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

pytest.register_assert_rewrite("tabletop", "serving", "gestures")

from serving import Served  # noqa: E402
from stand_in import StandIn  # noqa: E402
from stores import SERVER, Store  # noqa: E402
from tabletop import MARSH, MISHAPS, Table  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Hundreds of tests start the command afresh, and each would otherwise compile all of it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Every action is synced to its file, which is slow on a disk. Some tests run a script from there.
MEMORY = "/dev/shm"
if (
    os.access(MEMORY, os.W_OK)
    and shutil.disk_usage(MEMORY).free > 10**9
    and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC
):
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY)


def pytest_xdist_auto_num_workers():
    """Tests also wait, for disks, servers and browsers."""
    return min((os.cpu_count() or 1) * 2, 12)


def pytest_collection_finish():
    """As the command itself does: what has been imported is no garbage, and is slow to search."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("INJURY_LEDGER_DB", raising=False)
    monkeypatch.delenv("INJURY_LEDGER_WEBHOOK", raising=False)


@pytest.fixture
def discord(monkeypatch):
    """Nothing that is posted can get past it, whatever address it is for."""
    with StandIn() as stand_in:
        monkeypatch.setenv("INJURY_LEDGER_WEBHOOK", stand_in.address)
        monkeypatch.setenv("https_proxy", stand_in.origin)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield stand_in
        stand_in.shutdown()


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


@pytest.fixture
def marsh(tmp_path):
    """Action 2 adds Wren, under afflictions. The table rolls, so an untyped die is owed."""
    table = Table(tmp_path / "marsh.db", MARSH, "--set", "dice=table")
    table.play("add Wren hp=20 grit=1")
    return table


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield browsers.launch(playwright)


@pytest.fixture
def window(browser):
    opened = []

    def open_one(site, who, size=browsers.PHONE, scheme="light"):
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = browser.new_context(viewport=viewport, color_scheme=scheme).new_page()
        page.noise = browsers.listen(page)
        page.goto(site.link(who))
        page.wait_for_selector("main[data-tab]", state="attached")
        opened.append(page)
        return page

    yield open_one
    for page in opened:
        page.context.close()


@pytest.fixture
def board(window, serve):
    """Opens the GM's screen on a table."""
    return lambda table: window(serve(table), "gm", browsers.LAPTOP)


@pytest.fixture
def firefox():
    with Firefox() as running:
        yield running


@pytest.fixture
def postgres():
    if not SERVER:
        pytest.skip("no PostgreSQL server: set INJURY_LEDGER_TEST_POSTGRES to one's URL")
    name, admin = f"ledger_{uuid.uuid4().hex}", Store(SERVER)
    admin.sql(f"CREATE DATABASE {name}")
    yield Store(make_url(SERVER).set(database=name).render_as_string(hide_password=False))
    admin.sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    return (
        Store(tmp_path / "store.db")
        if request.param == "sqlite"
        else request.getfixturevalue("postgres")
    )


@pytest.fixture
def store(empty):
    empty.play("init --rules spycraft", "add Mara vitality=0 wounds=13 fort=4")
    return empty


@pytest.fixture
def serve():
    """Starts a server for a table. One that has logged an error fails the test."""
    started = []

    def start(table, *flags, port=0, first=""):
        started.append(Served("--db", table.db, "serve", "--port", str(port), *flags, first=first))
        return started[-1]

    yield start
    assert [each.stop() for each in started] == [""] * len(started)


@pytest.fixture
def seeded_dice(monkeypatch):
    """The ledger's seeds are fixed, so that a failure comes back."""
    seeds = (hashlib.sha256(str(n).encode()).hexdigest() for n in itertools.count())
    monkeypatch.setattr("secrets.token_hex", lambda size: next(seeds)[: 2 * size])
