"""Only so many event streams may be open at once, so a closed one must stop counting."""

import time
from contextlib import ExitStack

from tabletop import Table

from ledger import limits

PATIENCE = 10  # seconds, for the server to notice that a stream was closed


def test_closed_streams_give_their_places_back(serve):
    site = serve(Table("party.db", "spycraft"))

    def listen():
        return site.begin(site.connect(), "gm", "/api/events")

    def take_a_place():
        deadline = time.monotonic() + PATIENCE
        while (stream := listen()).status == 429 and time.monotonic() < deadline:
            stream.close()
            time.sleep(0.02)
        assert stream.status == 200
        assert stream.readline()
        return stream

    def check_full():
        with listen() as refused:
            assert refused.status == 429

    # All told, more than the whole server has room for.
    for _ in range(limits.ALL_STREAMS // limits.STREAMS + 1):
        with ExitStack() as screens:
            streams = [screens.enter_context(take_a_place()) for _ in range(limits.STREAMS)]
            check_full()
            streams[0].close()
            screens.enter_context(take_a_place())
            check_full()
