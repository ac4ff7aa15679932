// A player's own character, the party, and the rolls that they owe.
import { cardElement } from "../../sharing/page/card.js";
import { byId, html } from "../../sharing/page/dom.js";
import { feed, tell } from "./acting.js";
import { recordOf } from "./character.js";
import { fieldOf, form } from "./form.js";
import { GIVEN_UP, intend } from "./intention.js";
import { Slip } from "./slip.js";
import { tileContent } from "./tile.js";
import { button, keep, panel, redraw, row } from "./widgets.js";

/** @typedef {import("./routes.js").Posts} Posts */
/** @typedef {import("./routes.js").Screen} Screen */
/** @typedef {import("./types.js").View} View */

const REWRITTEN = "The log no longer holds what this phone saw. Save your slip, and ask the GM why.";

/** @typedef {import("./routes.js").PlayersAnswer | typeof GIVEN_UP} Answer */

/**
 * A player's key is never asked a question.
 * @param {Posts["settle"]["answer"] | typeof GIVEN_UP} answer
 */
const toAPlayer = (answer) => /** @type {Answer} */ (answer);

/**
 * The panel that asked tells of a roll that waits for the GM, and only for as long as it waits.
 * @param {Answer} answer
 */
function tellOfRoll(answer) {
  if (answer === GIVEN_UP || answer.kind !== "offer") tell(answer);
}

/**
 * It is shown above every tab, since the table is waiting for it.
 * @param {Screen} first
 * @returns {View & {slip: Slip}}
 */
export function owingView(first) {
  const [slip, owing] = [new Slip(first), html("div", "")];
  let screen = first;

  /** @param {import("./routes.js").Owed} owed */
  function asking(owed) {
    const title = `Your roll: ${owed.what}, ${owed.dice}`;
    if (owed.offered !== null) return panel(title, html("p", "", `You rolled ${owed.offered}. It is on record, and waits for the GM.`));
    const roll = async () => tellOfRoll(await slip.roll(screen, owed, fieldOf(typed, "salt")?.value.trim()));
    const typed = form({
      fields: [{ name: "total", alias: "face", label: "What your own die shows", required: true }],
      more: [{ name: "salt", label: "A salt of your own", help: "Any fresh word, for Roll to use." }],
      submit: "Enter",
      send: async ({ total }) => tellOfRoll(toAPlayer(await intend("settle")({ total, owed: owed.id }))),
      beside: [button("Roll", roll, { class: "primary" })],
    });
    fieldOf(typed, "total")?.setAttribute("inputmode", "numeric");
    byId("said").textContent = title;
    return html("div", "asking", panel(title, typed));
  }

  return {
    slip,
    element: html("div", "narrow", owing, feed),
    async update(latest) {
      screen = latest;
      const holds = await slip.see(screen);
      byId("alarm").hidden = holds;
      byId("alarm").textContent = holds ? "" : REWRITTEN;
      const [owed] = screen.characters.find((each) => each.id === screen.me)?.owed ?? [];
      keep(owing, owed ? [[JSON.stringify(owed), () => asking(owed)]] : []);
      for (const roll of slip.unanswered()) await slip.send(roll).catch(() => null);
    },
  };
}

/**
 * @param {Slip} slip
 * @returns {View}
 */
export function ownView(slip) {
  const [card, words, record] = [html("div", ""), html("div", ""), html("div", "")];
  let name = "";
  const history = button("My history", async () => redraw(record, panel("History", await recordOf(name))));

  /** @param {number} session */
  const wordForm = (session) => panel("Your word for the dice", form({
    fields: [{ name: "word", label: "Any word", help: "It is mixed into this session's dice.", required: true }],
    submit: "Give it",
    send: async ({ word }) => {
      const answer = await intend("add_word")({ word });
      tell(toAPlayer(answer));
      if (answer === GIVEN_UP) return;
      slip.write((kept) => kept.words.push({ session, word: word.split(/\s+/).join(" ") }));
      keep(words, []);
    },
  }));

  return {
    element: html("div", "narrow", card, words, row(history, button("Save my slip", () => slip.save(name || "my"))), record),
    update({ characters, me, session, takes_words }) {
      const own = characters.find((each) => each.id === me);
      name = own?.card.name ?? name;
      history.hidden = !name;
      redraw(card, own ? cardElement(own.card) : html("p", "quiet", "Your character is off the board."));
      const given = slip.read().words.some((each) => each.session === session);
      keep(words, session && takes_words && !given ? [[String(session), () => wordForm(session)]] : []);
    },
  };
}

/** @returns {View} */
export function partyView() {
  const [cards, others] = [html("div", "cards"), html("div", "tiles")];
  return {
    element: html("div", "", cards, others),
    update({ characters }) {
      redraw(cards, ...characters.filter(({ card }) => !card.npc).map(({ card }) => cardElement(card)));
      redraw(others, ...characters.filter(({ card }) => card.npc).map((each) => html("div", `tile ${each.card.badge}`, ...tileContent(each))));
    },
  };
}
