// A link and a QR code for each player, and one to watch the table.
import { html } from "../../sharing/page/dom.js";
import { get } from "./api.js";
import { intend } from "./intention.js";
import { copyable } from "./keeping.js";
import { button, dialog, keep, panel, row } from "./widgets.js";

/** @param {import("./routes.js").Invitation} invitation */
function card({ id, name, link, code }) {
  const revoke = async () => {
    const sure = await dialog(`Revoke the link for ${name}?`, (close) => [
      html("p", "", "It stops working at once, and a new one takes its place."),
      row(button("Revoke", () => close(true), { class: "primary" })),
    ]);
    if (sure) await intend("revoke")({ id });
  };
  const shown = html("details", "", html("summary", "", "Show the code and the link"),
    html("img", { src: code, alt: `A QR code of the link for ${name}`, class: "code" }), copyable(link));
  return panel(name, id === "table" && html("p", "quiet", "For a television or a stream. It can change nothing."), shown, row(button("Revoke", revoke)));
}

/** @returns {import("./types.js").View} */
export function invitingView() {
  const [cards, local] = [html("div", "panels"), html("p", "warning", "These links work only on this computer. For phones, start it again as: serve --share")];
  return {
    element: html("div", "", local, cards),
    async update() {
      const { invitations } = await get("invitations");
      local.hidden = new URL(invitations[0].link).hostname !== "127.0.0.1";
      keep(cards, invitations.map((each) => [each.name + each.link, () => card(each)]));
    },
  };
}
