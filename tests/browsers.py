"""Real browsers, for the pages' tests. Each skips itself where it is not installed."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

LAPTOP, TABLET, PHONE = (1280, 800), (768, 1024), (375, 720)
QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update"
# Chromium draws its own toolbar as web pages, for every window. That costs more than most tests do.
TOOLBAR = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
)
# The lowest contrast of any text on the page, by WCAG's formula.
CONTRAST = """() => {
  const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const light = (colour) => channels(colour).slice(0, 3)
    .map((c) => (c /= 255) <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, n) => sum + c * [0.2126, 0.7152, 0.0722][n], 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return channels(colour)[3] === 0 ? behind(node.parentElement) : colour;
  };
  const worded = [...document.querySelectorAll("body *:not(script, svg *, :disabled)")]
    .filter((n) => n.offsetParent)
    .filter((n) => [...n.childNodes].some((c) => c.nodeType === 3 && c.data.trim()));
  return Math.min(...worded.map((node) => {
    const pair = [light(getComputedStyle(node).color), light(behind(node))];
    return Math.max(...pair) / Math.min(...pair);
  }));
}"""


# Firefox prints what a page dumps, and keeps to itself.
FIREFOX = {
    "browser.dom.window.dump.enabled": True,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.aboutwelcome.enabled": False,
}


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"no {names[0]} on PATH")


def launch(playwright):
    path = installed("chromium", "chromium-browser")
    flags = [*QUIET.split(), f"--disable-features={TOOLBAR}"]
    return playwright.chromium.launch(executable_path=path, args=flags)


def in_firefox(page, function):
    """What a script returns on a phone-sized page. Playwright cannot drive a stock Firefox."""
    program, profile = installed("firefox", "firefox-esr"), Path("profile").absolute()
    profile.mkdir()
    prefs = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX.items())
    (profile / "user.js").write_text("\n".join(prefs))
    run = f"let r; try {{ r = ({function})(); }} catch (e) {{ r = String(e); }}"
    script = f'<script type="module">{run} dump("RESULT" + JSON.stringify(r) + "\\n");</script>'
    Path("probe.html").write_text(Path(page).read_text() + script)
    words = ["--headless", "--profile", profile, "--window-size=390,720", "--screenshot"]
    command = [
        program,
        *words,
        Path("firefox.png").absolute(),
        Path("probe.html").absolute().as_uri(),
    ]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return json.loads(re.search("RESULT(.*)", printed.stdout)[1])


def listen(page):
    """A list that fills with whatever a clean page would not do."""
    noise = []
    for event in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(event, lambda happening: noise.append(happening))
    return noise


def press(page, name):
    """In the topmost dialog, if one is open."""
    dialogs = page.get_by_role("dialog")
    place = dialogs.last if dialogs.count() else page
    place.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def enter(page, label, text):
    page.get_by_label(label, exact=True).last.fill(text)
    page.keyboard.press("Enter")


def tile(page, name):
    return page.locator(".tile", has_text=name)
