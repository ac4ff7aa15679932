// Starting and ending a session, and its recap.
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { screen } from "./current.js";
import { dialog, startHere } from "./dialogs.js";
import { postButton } from "./discord.js";
import { field, newDraft } from "./drafts.js";
import { form } from "./form.js";
import { GIVEN_UP } from "./intention.js";
import { look } from "./looks.js";
import { namesOf } from "./verbs.js";
import { agrees, button, copyable, lines, row, whenReady } from "./widgets.js";

/** @param {number} session */
const recapView = (session) => whenReady(look("recap", { session }), ({ parts }) =>
  [postButton({ what: "recap", session }, parts.join()), parts.map(copyable), h("p", "quiet spaced", "The codes at its end let the players check later that the record has not been changed.")]);

/** @param {number} session */
export const showRecap = (session) => dialog(`The recap of session ${session}`, () => [startHere(), recapView(session)]);

export async function startSession() {
  const draft = newDraft();
  let posts = false;
  const answer = await dialog("Start a session", (close) => {
    posts = Boolean(look("campaign").answer?.webhook);
    return form({
      draft,
      fields: [field("title", "Its title, if it has one")],
      submit: "Start",
      send: async (request) => close(await act("start_session", request, "Start a session")),
    });
  }, "narrow");
  if (!posts || !answer?.commitment) return;
  await dialog(answer.text[0], (close) => [
    startHere(),
    h("p", "", "This commitment seals its dice, so that you cannot choose them. Post it before the first roll."),
    copyable(answer.commitment),
    postButton({ what: "commitment" }, answer.commitment),
    row(button("On to the game", () => close(null), "primary")),
  ]);
}

/** @param {number} session */
export async function endSession(session) {
  const owing = screen().characters.filter(({ owed }) => owed.length);
  const sure = await agrees(`End session ${session}?`, ["End the session"],
    ...(owing.length ? [`A roll is still owed by ${namesOf(owing)}. It can be given later.`] : []),
    "This cannot be undone, though whatever happened in it can still be corrected.",
    "A backup is written, and any dice that the ledger rolled can then be checked by anyone.");
  const answer = sure && await act("end_session", { backup: true }, `End session ${session}`);
  if (!answer || answer === GIVEN_UP) return;
  await dialog(answer.text[0], () => [
    startHere(),
    answer.warnings?.map((warning) => h("p", "warning", warning)),
    lines(answer.text.slice(1).map((line) => `${line}.`)),
    h("h3", "", "The recap, for the group's chat"),
    recapView(session),
  ]);
}
