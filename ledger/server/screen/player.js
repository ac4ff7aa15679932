// A player's own character, the party, and the rolls that they owe.
import { cardView } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { screen } from "./current.js";
import { field, newDraft } from "./drafts.js";
import { draw, kept } from "./drawing.js";
import { form } from "./form.js";
import { GIVEN_UP, intend } from "./intention.js";
import { causes, linked } from "./links.js";
import { tell } from "./news.js";
import { dieField } from "./questions.js";
import { recordView } from "./sheet.js";
import { Slip } from "./slip.js";
import { tileView } from "./tile.js";
import { button, panel, row } from "./widgets.js";

/** @typedef {import("./routes.js").Screen} Screen */
/** @typedef {import("./routes.js").PlayersAnswer | typeof GIVEN_UP} Answer */

const REWRITTEN = "The log no longer holds what this phone saw. Save your slip, and ask the GM why.";

const own = () => screen().characters.find(({ id }) => id === screen().me);

/**
 * The panel that asked tells of a roll that waits for the GM, and only for as long as it waits.
 * @param {unknown} given A player's key is never asked a question.
 * @param {string} what
 */
function tellOf(given, what) {
  const answer = /** @type {Answer} */ (given);
  if (answer === GIVEN_UP || answer.kind !== "offer") tell(answer, what);
}

/** @type {Promise<unknown>} */
let noted = Promise.resolve();

/** Each screen goes on the slip, in turn. One that cannot be checked now is covered by the next. @param {Screen} seen */
export function note(seen) {
  const slip = new Slip(seen);
  noted = noted.then(async () => {
    await slip.see(seen);
    draw();
    for (const roll of slip.unanswered()) await slip.send(roll);
  }).catch(() => null);
}

/** It is shown above every tab, since the table is waiting for it. */
export function owingView() {
  const [slip, owed] = [new Slip(screen()), own()?.owed[0]];
  const alarm = slip.isBroken() && h("p", { id: "alarm", class: "banner", role: "alert" }, REWRITTEN);
  if (!owed) return [alarm];
  const title = `Your roll: ${owed.what}, ${owed.dice}`;
  if (owed.offered !== null) return [alarm, h("div", "narrow", panel(title, h("p", "", `You rolled ${owed.offered}. It is on record, and waits for the GM.`)))];
  const draft = kept(`owed ${owed.id} ${owed.dice}`, newDraft);
  const roll = async () => tellOf(await slip.roll(screen(), owed, draft.values.salt?.trim()), title);
  return [alarm, h("div", { class: "narrow asking", role: "status" }, panel(title, form({
    draft,
    fields: [dieField(owed.wants, owed.dice), field("salt", "A salt of your own", { help: "Any fresh word, for Roll to use.", group: "More" })],
    submit: "Enter",
    send: async ({ total }) => tellOf(await intend("settle", title)({ total, owed: owed.id }), title),
    beside: button("Roll", roll, "primary sends"),
  })))];
}

/**
 * @param {Slip} slip
 * @param {number} session
 */
const wordPanel = (slip, session) => panel("Your word for the dice", form({
  draft: kept(`word ${session}`, newDraft),
  fields: [field("word", "Any word", { help: "It is mixed into this session's dice.", required: true })],
  submit: "Give it",
  async send({ word }) {
    const answer = await intend("add_word", "Your word")({ word });
    if (answer !== GIVEN_UP) slip.write(({ words }) => words.push({ session, word: word.split(/\s+/).join(" ") }));
    tellOf(answer, "Your word");
  },
}));

export function ownView() {
  const { me, session, takes_words } = screen();
  const [slip, card, history] = [new Slip(screen()), own()?.card, kept("history", () => ({ shown: false }))];
  return h("div", "narrow",
    card ? cardView(card, { causes, linked }) : h("p", "quiet", "Your character is off the board."),
    session !== null && takes_words && !slip.read().words.some((each) => each.session === session) && wordPanel(slip, session),
    row(button("My history", () => (history.shown = true)), button("Save my slip", () => slip.save(card?.name ?? "my"))),
    history.shown && panel("History", recordView(me)));
}

export function othersView() {
  const { characters } = screen();
  return h("div", "",
    h("div", "cards", characters.filter(({ card }) => !card.npc).map(({ card }) => cardView(card, { causes, linked }))),
    h("div", "tiles foes", characters.filter(({ card }) => card.npc).map((each) => tileView(each))));
}
