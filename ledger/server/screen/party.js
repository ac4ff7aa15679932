// Everyone who ever played, each with their sheet and their link. Every link that works can be revoked here.
import { h } from "../../sharing/page/patch.js";
import { get, saveFile } from "./api.js";
import { add } from "./board.js";
import { dismiss, edit } from "./care.js";
import { screen } from "./current.js";
import { dialog, startHere } from "./dialogs.js";
import { GIVEN_UP, intend } from "./intention.js";
import { look } from "./looks.js";
import { tell } from "./news.js";
import { go } from "./place.js";
import { seeAsAPlayer } from "./secrets.js";
import { tileView } from "./tile.js";
import { uploadCharacters } from "./uploads.js";
import { handle, play } from "./verbs.js";
import { agrees, button, copyable, menu, whenReady } from "./widgets.js";

/** @typedef {import("./routes.js").Invitation} Invitation */
/** @typedef {import("./routes.js").Seen} Seen */

const LOCAL = "These links work only on this computer, since Injury Ledger was started without sharing. "
  + "To let phones in, see “Inviting players” in the manual.";

/** @param {Invitation} invitation */
async function revoke({ id, name, stray }) {
  const what = `Revoke the link for ${name}`;
  if (!(await agrees(`${what}?`, ["Revoke"], `It stops working at once${stray ? "." : ", and a new one takes its place."}`))) return;
  const answer = await intend("revoke", what)({ id });
  tell(answer === GIVEN_UP ? answer : { text: [`The old link for ${name} has stopped working`] }, what);
}

/** @param {Invitation} first */
const showLink = (first) => dialog(`The link for ${first.name}`, () => [startHere(), whenReady(look("invitations"), ({ invitations, local }) => {
  const { code, link, name } = invitations.find(({ id }) => id === first.id) ?? first;
  return [local && h("p", "warning", LOCAL), h("img", { src: code, alt: `A QR code of the link for ${name}`, class: "code" }), copyable(link)];
})], "narrow");

/** @param {Invitation | undefined} invitation */
const linkButtons = (invitation) => invitation && [
  !invitation.stray && button("Link and code", () => showLink(invitation)),
  button("Revoke", () => revoke(invitation), "plain"),
];

/** @param {Seen} one */
function saveAsAFile(one) {
  /** @param {boolean} gm */
  async function save(gm) {
    const { file, text } = await get("character_file", { name: handle(one), gm });
    tell({ text: [`Your browser is saving ${saveFile(file, new Blob([text], { type: "application/json" }))}`, "In their next campaign, press Add and then From a file"] });
  }
  return menu(`Save ${one.card.name} for another campaign`, [
    { name: "For their player", about: "Their numbers, injuries and lifetime record, without your notes and secrets", does: () => save(false) },
    { name: "For you, or another GM", about: "With your notes, and every secret of theirs", does: () => save(true) },
  ]);
}

/** @param {Seen} one */
const present = (one) => screen().characters.filter(({ id }) => id === one.id);

/**
 * @param {Seen} one
 * @param {Invitation[]} invitations
 */
const memberView = (one, invitations) => tileView(one, {
  offers: h("div", "offers",
    button("Sheet", () => go({ sheet: one.id })),
    present(one).map((character) => button("Edit…", () => edit(character))),
    !one.card.npc && linkButtons(invitations.find(({ id }) => id === one.id)),
    button("Save as a file…", () => saveAsAFile(one), "plain"),
    one.card.dismissed
      ? button("Bring back…", () => play("recall", { whom: [one] }), "plain")
      : button("Dismiss", () => dismiss([one]), "plain")),
});

export function partyView() {
  const { invitations = [], local = false } = look("invitations").answer ?? {};
  /**
   * @param {string} title
   * @param {Seen[]} whom
   */
  const group = (title, whom) => whom.length > 0 && [h("h3", "", title), h("div", "tiles roomy", whom.map((one) => memberView(one, invitations)))];
  const others = invitations.filter(({ id, stray }) => stray || id === "table");
  return h("div", { class: "party", tabindex: -1 }, whenReady(look("party"), ({ members, foes }) => [
    h("div", "heading-row", h("h3", "", "On the board"), button("See it as a player", () => seeAsAPlayer(), "plain"),
      button("Add from a file…", uploadCharacters, "plain"), button("+ Add", () => add(false), { class: "plain", "aria-label": "Add to the party" })),
    h("div", "tiles roomy", members.filter(({ card }) => !card.dismissed).map((one) => memberView(one, invitations))),
    group("Off the board", members.filter(({ card }) => card.dismissed)),
    h("h3", "", "Other links"),
    h("div", "tiles roomy", others.map((each) => h("div", { key: each.id, class: "tile large", "data-name": each.name }, h("div", "within",
      h("b", "name", each.name),
      h("p", "quiet", each.stray ? "This link is no player's now, but it can still watch." : "For a television or a stream. It can change nothing."),
      h("div", "offers", linkButtons(each)))))),
    local && h("p", "quiet spaced", LOCAL),
    group("Foes who left the board lately", foes),
  ]));
}
