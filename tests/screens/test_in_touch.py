"""A screen is either current, or says that it is not and keeps trying."""

import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from browsers import LAPTOP
from casts import cast_for
from gestures import expect, pick, shows

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def table():
    return cast_for("5e")


@pytest.fixture
def site(serve, table):
    return serve(table)


@pytest.fixture
def behind_a_tunnel(site):
    """It holds back all that the stream sends, as one that buffers does."""

    class Relay(socketserver.BaseRequestHandler):
        streaming = False

        def handle(self):
            with suppress(OSError), socket.create_connection(("127.0.0.1", site.port)) as inner:
                threading.Thread(target=self.answer, args=[inner], daemon=True).start()
                while data := self.request.recv(65_536):
                    self.streaming |= data.startswith(b"GET /api/events")
                    inner.sendall(data)

        def answer(self, inner):
            with suppress(OSError):
                while data := inner.recv(65_536):
                    if not self.streaming:
                        self.request.sendall(data)
                self.request.shutdown(socket.SHUT_RDWR)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as tunnel:
        tunnel.daemon_threads = True
        threading.Thread(target=tunnel.serve_forever, args=[0.05], daemon=True).start()
        site.url = f"http://127.0.0.1:{tunnel.server_address[1]}"
        yield site
        tunnel.shutdown()


def test_behind_a_proxy_that_buffers_the_stream_the_screens_poll(table, behind_a_tunnel, window):
    gm, phone = window(behind_a_tunnel, "gm", LAPTOP), window(behind_a_tunnel, "Bo")
    pick(gm, "Bo")
    gm.keyboard.type("5\n")
    shows(gm, "Bo", "7 / 12")
    shows(phone, "Bo", "7 / 12")
    table.play("heal Bo 2")
    shows(gm, "Bo", "9 / 12")
    expect(gm.locator("#offline")).to_have_count(0)


def test_eight_tabs_all_stay_current(table, site, window):
    tabs = [window(site, "gm", LAPTOP)]
    for _ in range(7):
        tabs.append(tabs[0].context.new_page())
        tabs[-1].goto(f"{site.url}/gm")
        shows(tabs[-1], "Bo", "12 / 12")
    pick(tabs[-1], "Bo")
    tabs[-1].keyboard.type("5\n")
    for tab in tabs:
        shows(tab, "Bo", "7 / 12")
    for tab in tabs[1:]:
        tab.close()
    table.play("heal Bo 2")
    shows(tabs[0], "Bo", "9 / 12")


def test_a_hidden_tab_lets_its_stream_go_and_catches_up_when_it_is_shown(table, site, window):
    gm = window(site, "gm", LAPTOP)
    gm.goto("about:blank")
    with gm.expect_response("**/api/events*"):
        gm.goto(site.link("gm"))
    with gm.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        gm.evaluate(HIDE, True)
    table.play("hit Bo 5")
    gm.evaluate(HIDE, False)
    shows(gm, "Bo", "7 / 12")


@pytest.mark.parametrize("fate", ["lost", "never answered"])
def test_after_one_failed_request_it_says_so_and_tries_again(table, site, window, fate):
    gm = window(site, "gm", LAPTOP)
    gm.route("**/api/screen*", lambda route: route.abort() if fate == "lost" else None, times=1)
    gm.route("**/api/version*", lambda route: route.abort())
    table.play("hit Bo 5")
    expect(gm.locator("#offline")).to_contain_text("Trying again", timeout=30_000)
    gm.unroute("**/api/version*")
    shows(gm, "Bo", "7 / 12")
    expect(gm.locator("#offline")).to_have_count(0)


def test_no_answer_may_be_kept_by_a_browser_or_a_proxy(site):
    assert site.ask("gm", "screen").headers["cache-control"] == "no-store"
