// Posting to the group's Discord channel. Its address is sent once, and never comes back.
import { h } from "../../sharing/page/patch.js";
import { messageOf } from "./api.js";
import { dialog } from "./dialogs.js";
import { field, newDraft } from "./drafts.js";
import { kept } from "./drawing.js";
import { form } from "./form.js";
import { GIVEN_UP, intend } from "./intention.js";
import { look } from "./looks.js";
import { agrees, button, panel, row } from "./widgets.js";

const SECRET = "Anyone who has the address can post there, so it is never shown again, and is in no backup or export.";

/** Whether one was saved. */
function askForAddress() {
  const draft = newDraft();
  return dialog("Your group's Discord channel", (close) => [
    h("p", "", "In Discord, open the channel's settings, then Integrations, then Webhooks. Make one, copy its URL, and paste that here."),
    form({
      draft, submit: "Save",
      fields: [field("address", "The webhook's address", { required: true, help: SECRET })],
      send: async (request) => close((await intend("webhook", "Save the address")(request)) !== GIVEN_UP),
    }),
  ]);
}

async function forget() {
  if (await agrees("Forget the address?", ["Forget it"], "Nothing can be posted until you save one again.")) await intend("webhook", "Forget the address")({});
}

/**
 * It says beside itself what came of it.
 * @param {import("./routes.js").ToPost} news
 * @param {string} text What would be posted, by which it knows whether this is what went.
 */
export function postButton(news, text) {
  const last = kept(`posted ${JSON.stringify(news)}`, () => ({ text: "", said: "", failed: false }));
  const webhook = look("campaign").answer?.webhook;
  const went = last.text === text && Boolean(last.said) && !last.failed;
  async function post() {
    if (webhook === null && !(await askForAddress())) return;
    if (went && !(await agrees("Post it again?", ["Post it again"], "It is in the channel already."))) return;
    Object.assign(last, { text, said: "", failed: false });
    try {
      const answer = await intend("post", `Post the ${news.what} to Discord`)(news);
      last.failed = answer === GIVEN_UP;
      last.said = answer === GIVEN_UP ? "No answer came. Look in the channel before you post it again." : `${answer.text[0]}.`;
    } catch (error) {
      Object.assign(last, { said: messageOf(error), failed: true });
    }
  }
  return h("div", "row", button(last.failed ? "Try again" : "Post to Discord", post, { class: "sends", "aria-description": `The ${news.what}` }),
    h("span", { class: last.failed ? "problem" : "quiet", role: "status" }, (last.failed || went) && last.said));
}

/** @param {import("./routes.js").Keeping} keeping */
export const discordPanel = ({ webhook }) => panel("Discord",
  h("p", "", webhook
    ? "The recap, the receipt and a session's commitment each have a button that posts them. Nothing is sent until you press it."
    : "Save your channel's address, and the recap, the receipt and a session's commitment can each be posted with a press."),
  webhook && h("p", "quiet", webhook === "saved" ? "An address is saved." : "The address was given when Injury Ledger was started, and cannot be changed here."),
  webhook !== "variable" && row(button(webhook ? "Change the address…" : "Save an address…", askForAddress), webhook && button("Forget it", forget, "plain")));
