// A player's own character, and the rest of the board as they may see it.
import { cardView } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { capital } from "./api.js";
import { edit } from "./care.js";
import { conditionsView } from "./conditions.js";
import { screen } from "./current.js";
import { dialog, startHere } from "./dialogs.js";
import { field, newDraft } from "./drafts.js";
import { kept } from "./drawing.js";
import { enteringView, takeBackButton } from "./entering.js";
import { form } from "./form.js";
import { GIVEN_UP, intend } from "./intention.js";
import { actionLink, causes, linked } from "./links.js";
import { hideResult, tell } from "./news.js";
import { recordView } from "./sheet.js";
import { charactersHeld, Slip } from "./slip.js";
import { tileView } from "./tile.js";
import { button, row } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */

/** @param {string} who */
const onTheBoard = (who) => screen().characters.find(({ id }) => id === who);

/** Their name; and a way to each other character that this phone holds. */
export function phoneHeading() {
  const { me, campaign, title, now, session, characters, own } = screen();
  const others = characters.filter(({ id, card }) => id !== me && !card.npc && charactersHeld(campaign).includes(id));
  const owes = (/** @type {Character} */ { card }) => characters.some(({ owed }) => owed.some(({ player, offered }) => player === card.name && offered === null));
  return h("div", "heading",
    h("div", "who", h("h1", "", onTheBoard(me)?.card.name ?? title),
      others.map((one) => h("a", { key: one.id, class: owes(one) ? "chip owes" : "chip", href: `?me=${one.id}` }, one.card.name, owes(one) && " owes a roll"))),
    h("p", { id: "now", class: "quiet" }, own?.now || now, session !== null && ` · Session ${session}`));
}

/** @param {number} session */
function giveAWord(session) {
  const draft = newDraft();
  return dialog("Your word for the dice", (close) => form({
    draft,
    fields: [field("word", "Any word", { help: "It is mixed into this session's dice, so that the GM cannot have picked them.", required: true })],
    submit: "Give it",
    async send({ word }) {
      const answer = await intend("add_word", "Your word")({ word });
      if (answer !== GIVEN_UP) new Slip(screen()).write(({ words }) => words.push({ session, word: word.split(/\s+/).join(" ") }));
      tell(/** @type {import("./news.js").Told} */ (answer), "Your word");
      close(null);
    },
  }), "narrow");
}

/** Each leads to why they have it. @param {import("./routes.js").Card} card */
function injuriesView({ fatal, passing, permanent }) {
  /** @param {import("./routes.js").Entry[]} entries @param {string} after */
  const items = (entries, after = "") => entries.map(({ title, aside, lines = [], actions = [] }) => h("li", "",
    h("div", "", h("b", "", capital(title) + after), h("small", "", [aside, ...lines].filter(Boolean).join(" · "))),
    actions.slice(-3).map((action) => actionLink(action, actions.length > 1 ? `#${action}` : "Why?", { "aria-label": `Why: ${title}, #${action}` }))));
  const all = [...items(fatal, ", fatal"), ...items(passing), ...items(permanent, ", for good")];
  return all.length > 0 && h("ul", "ailments leaf", all);
}

const showSheet = () => dialog("Your whole sheet", () => {
  const [{ me }, one] = [screen(), onTheBoard(screen().me)];
  return [startHere(), one ? cardView(one.card, { below: recordView(me), causes, linked }) : recordView(me)];
}, "of-the-place");

export function ownView() {
  const { me, session, takes_words, own } = screen();
  const [slip, one] = [new Slip(screen()), onTheBoard(me)];
  const { latest, enters, values } = own ?? {};
  const saved = kept("saved", () => ({ as: "" }));
  return h("div", "mine",
    one ? h("div", "hero", tileView(one)) : h("p", "leaf", "Your character is off the board: the GM has dismissed them, or struck out their arrival."),
    own && enters && enteringView(own),
    one && enters && conditionsView([one], 0),
    latest && h("div", { key: `latest ${latest.action}`, class: "lately", role: "status" },
      h("p", "", latest.text.map((line) => `${capital(line).replace(/\.$/, "")}. `), actionLink(latest.action, "Why?")), takeBackButton()),
    one && injuriesView(one.card),
    row(
      session !== null && takes_words && !slip.read().words.some((each) => each.session === session) && button("Give a word for the dice", () => giveAWord(session)),
      button("Whole sheet", showSheet, "plain"),
      one && enters && button("Edit my numbers", () => edit({ ...one, values: values ?? {} }, ["name", "npc", "note"]).then((answer) => answer !== GIVEN_UP && hideResult()), "plain"),
      button("Save my slip", () => (saved.as = slip.save()), "plain")),
    saved.as && h("p", { class: "quiet", role: "status" }, `Saved as ${saved.as}. It is your own record of your rolls: keep it.`));
}

export function othersView() {
  const { characters } = screen();
  return h("div", "",
    h("div", "cards", characters.filter(({ card }) => !card.npc).map(({ card }) => cardView(card, { causes, linked }))),
    h("div", "tiles foes", characters.filter(({ card }) => card.npc).map((each) => tileView(each, { whole: true }))));
}
