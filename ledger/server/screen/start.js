// The first screen, where there is no campaign yet.
import { h } from "../../sharing/page/patch.js";
import { add } from "./board.js";
import { current } from "./current.js";
import { choice, field, newDraft } from "./drafts.js";
import { kept } from "./drawing.js";
import { form } from "./form.js";
import { intend } from "./intention.js";
import { look } from "./looks.js";
import { panel, whenReady } from "./widgets.js";

/** @param {import("./routes.js").NewCampaign} request */
async function send(request) {
  await intend("init", "Start the campaign")(request);
  if (current.forms) add(false);
}

export function startView() {
  const draft = kept("start", newDraft);
  const made = (/** @type {Element} */ node) => node.querySelector("input")?.focus();
  const game = look("games").answer?.games.find(({ name }) => name === draft.values.rules);
  return h("div", "narrow", panel("Start a campaign", whenReady(look("games"), ({ games, dice, players_enter }) => h("div", { made }, form({
    draft,
    fields: [
      field("title", "Its title", { required: true }),
      field("rules", "The game", { control: "cards", required: true, choices: games.map(({ name, title, about }) => choice(name, title, about)) }),
      ...(game?.elsewhere ? [game.elsewhere] : []),
      dice,
      players_enter,
      ...(game?.asks ?? []),
    ],
    below: h("p", "quiet spaced", "The game, who rolls and the options can all be changed later, under Campaign."),
    submit: "Start",
    send,
  })))));
}
