// The panel beside the tiles. It is headed by the selection, and all that is in it acts on all of them.
import { lock } from "../../sharing/page/card.js";
import { h } from "../../sharing/page/patch.js";
import { act } from "./acting.js";
import { afflict } from "./afflictions.js";
import { editOne, giveAnInjury, injuriesView, moreFor, timeApart, treatmentButtons, waitFor } from "./care.js";
import { conditionsView } from "./conditions.js";
import { forms, screen } from "./current.js";
import { showKeys } from "./keys.js";
import { go } from "./place.js";
import { revealFoes } from "./secrets.js";
import { picked } from "./selection.js";
import { bodyView, strikeView } from "./strike.js";
import { isAbridged, tagsView } from "./tile.js";
import { handle, inTurn, namesOf, play } from "./verbs.js";
import { button, row } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */

const USUAL_CONDITIONS = 3;

/** @param {Character[]} whom */
const takeHits = (whom) => forms().takes_hits && !whom.some(({ elsewhere }) => elsewhere);

/** For those who take no hits here, these come first. @param {Character[]} whom */
function whatLasts(whom) {
  const [{ verbs }, leads] = [forms(), !takeHits(whom)];
  const first = leads ? { id: "first-action", class: "primary" } : {};
  return [
    verbs.injure && button(leads ? "Injure…" : "Roll an injury…", () => play("injure", { whom }), { title: "From a table", ...first }),
    !(verbs.injure && leads) && button("Give an injury…", () => giveAnInjury(whom), first),
    button("Afflict…", () => afflict(whom), leads ? "primary" : {}),
    verbs.injure && leads && button("An injury of your own…", () => giveAnInjury(whom)),
  ];
}

/** @param {Character[]} whom */
function actions(whom) {
  const { verbs } = forms();
  const miss = () => inTurn([...whom], (one) => act("miss", { target: handle(one) }, `${one.card.name} misses`));
  return row(
    verbs.aim && button("Take aim…", () => play("aim", { whom, title: `${namesOf(whom)} ${whom.length > 1 ? "take" : "takes"} aim` })),
    verbs.miss && whom.every(({ aiming }) => aiming) && button("The aimed shot misses", miss),
    verbs.attack && button("Make an attack…", () => play("attack", { whom, title: `An attack by ${namesOf(whom)}` })),
    takeHits(whom) && whatLasts(whom),
    button("Time apart…", () => timeApart(whom)));
}

export function sideView() {
  const whom = picked();
  const [one] = whom.length === 1 ? whom : [];
  const takes_hits = forms().takes_hits && (screen().characters.length === 0 || screen().characters.some(({ elsewhere }) => !elsewhere));
  const props = { class: "panel side", "aria-label": "Whoever is picked", tabindex: -1 };
  if (whom.length === 0) {
    return h("section", props, h("h2", "", "Nobody is picked"),
      h("p", "", takes_hits ? "Press a tile, type the damage, and press Enter." : "Press a tile to give or treat an injury."),
      row(button("The keys", showKeys)));
  }
  return h("section", props, h("div", { key: whom.map(handle).join(), made: (/** @type {Element} */ node) => node.parentElement?.scrollTo(0, 0) },
    h("div", "side-top", h("h2", one ? "" : "several", namesOf(whom)),
      whom.some(({ hidden }) => hidden) && button([lock(), "Reveal"], () => revealFoes(whom.filter(({ hidden }) => hidden)), { class: "plain reveal", "aria-label": "Reveal them" }),
      one && button("Sheet", () => go({ sheet: one.id }), "plain"),
      button("⋯", () => moreFor(whom), { class: "plain", "aria-label": "More for them" })),
    one?.wait && row(button("Wait for them…", () => waitFor(one))),
    one?.card.npc && isAbridged(one) && tagsView(one.tile.chips),
    takeHits(whom) ? strikeView(whom) : h("div", "beside-body",
      one?.card.human && bodyView(one, "nowhere", (part) => giveAnInjury(whom, part)),
      h("div", "within", row(whatLasts(whom)), one?.card.human && h("p", "quiet", "Or press the part that is hurt."))),
    conditionsView(whom, USUAL_CONDITIONS),
    row(treatmentButtons(whom), one && one.tile.status !== "dead" && forms().quick.map((each) => button(`${each.words}…`, () => editOne(one, each), { key: each.value }))),
    one && injuriesView(one),
    actions(whom)));
}
