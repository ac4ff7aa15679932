// The first screen, where there is no campaign yet.
import { html } from "../../sharing/page/dom.js";
import { get } from "./api.js";
import { form } from "./form.js";
import { intend } from "./intention.js";
import { panel } from "./widgets.js";

/** @param {() => void} started */
export async function startPanel(started) {
  const { games } = await get("games");
  const about = games.map(({ name, about }) => html("li", "", html("b", "", name), html("span", "", about)));
  return html("div", "story", panel("Start a campaign", form({
    fields: [
      { name: "title", label: "Its title", required: true },
      { name: "rules", label: "The game", options: games.map(({ name }) => [name, name]) },
      { name: "dice", label: "Who rolls", options: [["table", "We do: ask for each die"], ["ledger", "The ledger does"]] },
    ],
    submit: "Start",
    send: (values) => intend("init")(values).then(started),
  }), html("ul", "injuries", ...about)));
}
