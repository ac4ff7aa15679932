// The GM's board: everyone at a glance, and a hit in three moves.
import { figure } from "../../sharing/page/card.js";
import { html, present } from "../../sharing/page/dom.js";
import { act, feed } from "./acting.js";
import { showCharacter } from "./character.js";
import { fieldOf, form } from "./form.js";
import { intend } from "./intention.js";
import { inDanger, tileContent } from "./tile.js";
import { fieldsOf, ON_EVERY_FORM, play } from "./verbs.js";
import { button, keep, redraw } from "./widgets.js";

/** @typedef {import("./routes.js").Character} Character */
/** @typedef {import("./routes.js").Forms} Forms */
/** @typedef {import("./routes.js").Screen} Screen */

const ON_A_HIT = ["target", "damage", "location", "type", "against", "critical"];
const FOR_ONE = ["treat", "heal", "attack", "aim", "miss", "injure", "ruling", "recover", "aid", "edit"];
const SPANS = [["1r", "1 round"], ["1m", "1 minute"], ["1h", "1 hour"], ["1d", "1 day"]];

/**
 * @param {Character} character
 * @param {import("./routes.js").Owed} owed
 */
function owedRow({ card: { name, npc } }, owed) {
  /** @param {string} [total] */
  const give = (total) => (owed.now
    ? act("save", { target: name, face: total ?? "roll" })
    : act("settle", { target: name, total, owed: owed.id }));
  const words = `${name}: ${owed.what}${owed.dice ? `, ${owed.dice}` : ""}, for #${owed.action}`;
  if (owed.offered !== null) {
    const label = `See what ${owed.offered} changes`;
    const accept = () => act("settle", { target: name, owed: owed.id, review: true });
    return html("div", "owed", html("p", "", `${words}. The player rolled ${owed.offered}.`), button(label, accept, { class: "primary" }));
  }
  const hand = () => intend("hand")({ owed: owed.id });
  return html("div", "owed", form({
    fields: [{ name: "total", alias: "face", label: words + (owed.theirs ? ". Its player may roll it" : ""), required: true }],
    submit: "Enter",
    send: ({ total }) => give(total),
    beside: [owed.dice && button("Roll it", () => give()), owed.dice && !npc && !owed.theirs && button("Hand to the player", hand)],
  }));
}

/**
 * @param {() => Forms} forms As they stand now.
 * @returns {import("./types.js").View}
 */
export function boardView(forms) {
  const danger = html("ul", { class: "danger", "aria-label": "In danger" });
  const [tiles, owing, body, actions, hitPlace, general] = ["tiles", "owing", "target", "row", "hit", "row"].map((name) => html("div", name));
  /** @type {Screen} */
  let screen;
  /** @type {string[]} */
  let chosen = [];
  /** @type {HTMLFormElement} */
  let hit;
  const targets = () => screen.characters.filter((each) => chosen.includes(each.id));

  /**
   * @param {string} id
   * @param {boolean} too
   */
  function choose(id, too) {
    chosen = too ? [...new Set([...chosen, id])] : [id];
    const target = fieldOf(hit, "target");
    if (target) target.value = target.defaultValue = targets().map((each) => each.card.name).join(",");
    if (!too) hit.reset();
    draw();
    fieldOf(hit, "damage")?.focus();
  }

  /** @param {Character} whom */
  function tappable(whom) {
    const [drawing, parts] = [figure(whom.card), forms().regions[whom.body] ?? {}];
    const location = fieldOf(hit, "location");
    const mark = () => drawing.querySelectorAll("path").forEach((path) =>
      path.classList.toggle("called", Boolean(location?.value) && parts[path.dataset.region ?? ""] === location?.value));
    drawing.classList.toggle("tappable", Boolean(location));
    drawing.addEventListener("click", ({ target }) => {
      const part = target instanceof SVGElement && parts[target.dataset.region ?? ""];
      if (!part || !location) return;
      location.value = location.value === part ? "" : part;
      mark();
      fieldOf(hit, "damage")?.focus();
    });
    mark();
    return drawing;
  }

  function hitForm() {
    const fields = fieldsOf(forms(), "hit").map((field) => ({ ...field, help: ON_A_HIT.includes(field.name) ? "" : field.help }));
    hit = form({
      fields: ON_A_HIT.flatMap((name) => fields.filter((field) => field.name === name)),
      more: [...fields.filter((field) => !ON_A_HIT.includes(field.name)), ...ON_EVERY_FORM],
      submit: "Hit",
      queues: true,
      send: (values) => act("hit", { ...values, damage: values.damage.replace(/\s*([+-])\s*/g, "$1").split(/[\s,]+/) }),
    });
    hit.addEventListener("reset", () => setTimeout(draw));
    return hit;
  }

  /** @param {Character} whom */
  function actionsFor(whom) {
    const target = whom.card.name;
    const apt = FOR_ONE.filter((verb) => forms().verbs[verb] && (whom.injuries.length || !["recover", "aid"].includes(verb)));
    return [
      button("Sheet", () => showCharacter(whom), { id: "do-sheet" }),
      whom.time_left !== null && button("First aid", () => act("treat", { target }), { id: "do-first-aid" }),
      ...apt.map((verb) => button(forms().verbs[verb].title, () => play(forms(), verb, whom), { id: `do-${verb}` })),
      button("Dismiss", () => act("dismiss", { target }), { id: "do-dismiss" }),
    ];
  }

  function generalActions() {
    const { verbs, words } = forms();
    return [
      ...SPANS.map(([span, label]) => button(`+${label}`, () => act("tick", { span }), { id: `tick-${span}`, "data-adds": "" })),
      ...["tick", "rest", "add", "roll"].map((verb) => verbs[verb] && button(verbs[verb].title, () => play(forms(), verb), { id: `do-${verb}` })),
      words.dismissed.length > 0 && button("Recall", () => play(forms(), "recall"), { id: "do-recall" }),
      screen.characters.some((each) => each.card.npc) && button("Dismiss NPCs", () => act("dismiss", { npcs: true }), { id: "do-npcs" }),
    ];
  }

  function draw() {
    keep(hitPlace, [[JSON.stringify(forms().verbs.hit.inputs.map((field) => field.name)), hitForm]]);
    redraw(danger, ...inDanger(screen.characters).map(({ card }) => html("li", "", html("b", "", card.name), ` ${card.urgent.join("; ") || card.badge}`)));
    redraw(tiles, ...screen.characters.map((each) => {
      const state = { id: `tile-${each.id}`, class: `tile ${each.card.badge}`, "aria-pressed": String(chosen.includes(each.id)) };
      const tile = button("", (event) => choose(each.id, event.shiftKey || event.ctrlKey || event.metaKey), state);
      tile.append(...present(tileContent(each)));
      return tile;
    }), screen.characters.length === 0 && html("p", "quiet", "Nobody is on the board yet. Press Add to bring in the party."));
    keep(owing, screen.characters.flatMap((each) => each.owed.slice(0, 1).map((owed) =>
      /** @type {[string, () => HTMLElement]} */ ([each.id + JSON.stringify(owed), () => owedRow(each, owed)]))));
    const [whom] = targets();
    redraw(body, whom?.card.human ? tappable(whom) : html("p", "quiet", whom ? "" : "Pick a target."));
    redraw(actions, ...(whom ? actionsFor(whom) : []));
    redraw(general, ...generalActions());
  }

  const box = form({
    fields: [{ name: "line", label: "Or type a command, as at the prompt", required: true }],
    submit: "Run",
    queues: true,
    send: (values) => act("command", values, forms().writers.includes(values.line.split(/\s/)[0].toLowerCase())),
  });
  box.classList.add("inline");
  const side = html("section", { class: "panel side", "aria-label": "The target" }, html("div", "middle", body, hitPlace), actions);
  return {
    element: html("div", "board", html("div", "", danger, tiles, owing, general, box), html("div", "", side, feed)),
    update(latest) {
      screen = latest;
      draw();
    },
  };
}
