"""A stock Firefox, which Playwright cannot drive, by its own Marionette protocol."""

import json
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

from browsers import installed

ENTER = "\ue007"
PATIENCE = 60  # seconds
# It picks a free port, and keeps to itself.
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
}


def until(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.05)
    return found


class Firefox(ExitStack):
    def __enter__(self):
        program, profile = installed("firefox", "firefox-esr"), Path("profile").absolute()
        profile.mkdir()
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
        (profile / "user.js").write_text("\n".join(lines))
        with ExitStack() as started:
            command = [program, "--headless", "--marionette", "--profile", profile]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            started.callback(started.enter_context(subprocess.Popen(command, **quiet)).terminate)
            told = profile / "MarionetteActivePort"
            port = int(until(lambda: told.exists() and told.read_text()))
            connection = socket.create_connection(("127.0.0.1", port), PATIENCE)
            self._wire = started.enter_context(started.enter_context(connection).makefile("rwb"))
            self._read()
            self._ask("NewSession", timeouts={"implicit": PATIENCE * 500})
            self.push(started.pop_all())
        return self

    def _read(self):
        length = b"".join(iter(lambda: self._wire.read(1) or b":", b":"))
        return json.loads(self._wire.read(int(length)))

    def _ask(self, command, **given):
        message = json.dumps([0, 1, f"WebDriver:{command}", given]).encode()
        self._wire.write(b"%d:%s" % (len(message), message))
        self._wire.flush()
        _, _, error, answer = self._read()
        assert not error, error
        return answer.get("value")

    def open(self, address, size):
        self._ask("SetWindowRect", width=size[0], height=size[1])
        self._ask("Navigate", url=address)

    def open_on_a_phone(self, file):
        """In a frame, since no window of Firefox is so narrow."""
        holder = Path("phone.html").absolute()
        holder.write_text(f'<iframe src="{file}" width="390" height="720"></iframe>')
        self.open(holder.as_uri(), (500, 900))
        self._ask("SwitchToFrame", id=0)

    def run(self, function):
        return self._ask("ExecuteScript", script=f"return ({function})();", args=[], sandbox=None)

    def _find(self, selector):
        [found] = self._ask("FindElement", using="css selector", value=selector).values()
        return found

    def click(self, selector):
        self._ask("ElementClick", id=self._find(selector))

    def text(self, selector):
        return self._ask("GetElementText", id=self._find(selector))

    def type(self, text):
        """Wherever the focus is."""
        keys = [{"type": way, "value": key} for key in text for way in ("keyDown", "keyUp")]
        self._ask("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])
