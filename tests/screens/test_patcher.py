"""The one way to draw: an element stays for as long as its key does."""

import pytest
from casts import cast_for

SET_UP = """async () => {
  const { h, patch } = await import("/static/sharing/page/patch.js");
  const root = document.body.appendChild(document.createElement("div"));
  Object.assign(window, { h, root, show: (...children) => patch(root, children) });
}"""


@pytest.fixture
def run(board):
    page = board(cast_for("hit-points"))
    page.evaluate(SET_UP)
    return lambda script: page.evaluate(f"() => {{ {script} }}")


def test_in_any_new_order_the_elements_the_focus_and_the_caret_survive(run):
    faults = run("""
      const orders = (keys) => [[], ...keys.flatMap((key) =>
        orders(keys.filter((other) => other !== key)).map((rest) => [key, ...rest]))];
      const boxes = (keys) => show(keys.map((key) => h("input", { key, id: key, value: "text" })));
      return ["a", "b", "c"].flatMap((held) => orders([..."abcd"]).filter((order) => {
        boxes([..."abc"]);
        const [before, box] = [[...root.children], document.getElementById(held)];
        box.focus();
        box.setSelectionRange(1, 2);
        boxes(order);
        return String([...root.children].map(({ id }) => id)) !== String(order)
          || before.some((node) => node.isConnected !== order.includes(node.id))
          || (box.isConnected && (document.activeElement !== box || box.selectionEnd !== 2));
      }));
    """)
    assert faults == []


def test_a_child_that_comes_and_goes_does_not_unseat_the_next(run):
    assert run("""
      show(false, h("p", "", "stays"));
      const stays = root.firstChild;
      show(h("p", "", "comes"), h("p", "", "stays"));
      return [root.lastChild === stays, root.textContent];
    """) == [True, "comesstays"]


def test_what_is_no_longer_given_is_taken_away(run):
    assert run("""
      let presses = 0;
      const onclick = () => presses++;
      show(h("button", { title: "t", disabled: false, style: { width: "1px" }, onclick }, "a"));
      root.firstChild.click();
      show(h("button", { "aria-pressed": false }));
      root.firstChild.click();
      return [presses, [...root.firstChild.attributes].map(({ value }) => value).join("")];
    """) == [1, "false"]


def test_what_a_handler_returns_cancels_nothing(run):
    assert run("""
      show(h("input", { type: "checkbox", onclick: () => false }));
      root.firstChild.click();
      return root.firstChild.checked;
    """)


def test_text_stays_text_and_a_drawing_is_svg(run):
    assert run("""
      show("<img src=x>", h("svg", {}, h("path", {})));
      return [root.firstChild.data, root.querySelector("path") instanceof SVGElement];
    """) == ["<img src=x>", True]
