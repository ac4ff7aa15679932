// The first screen, where there is no campaign yet.
import { html } from "../../sharing/page/dom.js";
import { get, post } from "./api.js";
import { form } from "./form.js";
import { panel } from "./widgets.js";

/** @param {() => void} started */
export async function startPanel(started) {
  /** @type {{games: {name: string, about: string}[]}} */
  const { games } = await get("games");
  const about = games.map(({ name, about }) => html("li", "", html("b", "", name), html("span", "", about)));
  return html("div", "story", panel("Start a campaign", form({
    fields: [
      { name: "title", label: "Its title", required: true },
      { name: "rules", label: "The game", options: games.map(({ name }) => [name, name]) },
      { name: "dice", label: "Who rolls", options: [["table", "We do: ask for each die"], ["ledger", "The ledger does"]] },
    ],
    submit: "Start",
    send: (values) => post("init", values).then(started),
  }), html("ul", "injuries", ...about)));
}
