"""Real browsers, for the pages' tests. Each skips itself where it is not installed."""

import shutil

import pytest

LAPTOP, TABLET, PHONE = (1366, 650), (768, 1024), (375, 720)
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
# A link within a sentence and a bar of the timeline are as large as their words and their time.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input, select, summary, a")]
  .filter((node) => !node.matches("a.inline, .timeline :not(.tool)"))
  .map((node) => ["checkbox", "radio"].includes(node.type) ? node.closest("label") : node)
  .filter((node) => node.offsetParent && node.checkVisibility())
  .filter((node) => Math.min(node.offsetWidth, node.offsetHeight) < 44)
  .map((node) => node.outerHTML)"""


def installed(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"no {names[0]} on PATH")


def launch(playwright):
    path = installed("chromium", "chromium-browser")
    flags = [*QUIET.split(), f"--disable-features={TOOLBAR}"]
    return playwright.chromium.launch(executable_path=path, args=flags)


def listen(page):
    """A list that fills with whatever a clean page would not do."""
    noise = []
    for event in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(event, lambda happening: noise.append(happening))
    return noise
