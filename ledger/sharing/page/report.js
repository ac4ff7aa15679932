"use strict";
// The lists in the data are laid out by report_data.py. All text goes in as text, never as markup.
const { frames, characters, shared } = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const look = (index) => shared[index];
const opened = new Set();

function html(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function svg(tag, attributes, ...children) {
  const node = document.createElementNS(byId("figure").content.firstElementChild.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function wait(seconds) {
  const units = [[86400, "day"], [3600, "hour"], [60, "minute"], [1, "second"]];
  const [size, unit] = units.find(([size]) => seconds >= size);
  const count = Math.round(seconds / size);
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

function stateOf(states, frame) {
  const found = states.filter((state) => state[0] <= frame).pop();
  if (!found) return null;
  const [since, standing, pools, now, lasting, facts, injuries, heals, marks, others, level, lowest] = found;
  const [status, dismissed, human] = look(standing);
  return {
    since, status, dismissed, human, heals, level, lowest,
    now: look(now), lasting: look(lasting), facts: look(facts),
    pools: pools.map(look), marks: marks.map(look), others: others.map(look),
    injuries: injuries.map((injury) => look(injury).map(look)),
  };
}

function figure(name, state) {
  const body = byId("figure").content.firstElementChild.cloneNode(true);
  const told = state.marks.map(([region, mark]) => {
    const words = `${region.replaceAll("-", " ")}: ${mark}`;
    const part = body.querySelector(`[data-region="${region}"]`);
    part.classList.add(mark);
    part.append(svg("title", {}, words));
    return words;
  });
  body.setAttribute("aria-label", `${name}. ${told.join(", ") || "Unmarked"}`);
  return body;
}

function pool([name, current, most]) {
  const share = most ? Math.max(current, 0) / most : 0;
  const filled = html("div", share <= 1 / 3 ? "low" : "");
  filled.style.width = `${share * 100}%`;
  const numbers = html("div", "pool", html("span", "", name), html("b", "", `${current}/${most}`));
  return html("div", "", numbers, html("div", "bar", filled));
}

function section(title, className, items) {
  return items.length > 0 && html("div", "", html("h3", "", title), html("ul", className, ...items));
}

const chips = (words) => words.map((word) => html("li", "", word));
const entry = (title, aside, ...lines) =>
  html("li", "", aside && html("small", "", aside), html("b", "", title),
    ...lines.map((line) => line && html("span", "", line)));

function outlook([words, at, when], now) {
  return at === undefined ? look(words) : `${look(words)} in ${wait(at - now)}, on ${look(when)}`;
}

function chart(states, measure, frame) {
  const [name, most] = measure || ["injuries", 0];
  const [left, right, top, bottom] = [26, 312, 8, 72];
  const first = states[0][0];
  const floor = Math.min(measure ? 0 : -1, ...states.map((state) => state.at(-1)));
  const ceiling = Math.max(most, ...states.map((state) => state.at(-2)));
  const step = (right - left) / Math.max(frames.length - 1 - first, 1);
  const x = (at) => (left + (at - first) * step).toFixed(1);
  const share = (level) => (level - floor) / (ceiling - floor);
  const y = (level) => (bottom - (measure ? share(level) : 1 - share(level)) * (bottom - top)).toFixed(1);
  const drawing = svg("svg", { class: "chart", viewBox: "0 0 320 90", role: "img", "aria-label": `${name} by session` });
  for (const level of measure ? [0, ceiling] : [0, floor]) {
    drawing.append(
      svg("path", { class: "grid", d: `M${left} ${y(level)}H${right}` }),
      svg("text", { x: left - 8, y: y(level), dy: 3, "text-anchor": "end" }, Math.abs(level)));
  }
  let [line, dips, index] = ["", "", 0];
  for (let at = first; at <= frame; at++) {
    if (states[index + 1]?.[0] === at) index++;
    const [level, lowest] = states[index].slice(-2);
    line += `${at === first ? "M" : "L"}${x(at)} ${y(level)}`;
    dips += `M${x(at)} ${y(level)}V${y(lowest)}`;
  }
  drawing.append(
    svg("path", { class: "dip", d: dips, "stroke-width": Math.min(step * 0.7, 7) }),
    svg("path", { class: "line", d: line }),
    svg("circle", { cx: x(frame), cy: y(states[index].at(-2)), r: 4 }),
    svg("text", { x: left, y: 87 }, frames[first][0]),
    svg("text", { x: right, y: 87, "text-anchor": "end" }, first < frames.length - 1 ? frames.at(-1)[0] : ""));
  return html("div", "", html("h3", "", `${name} over the campaign`), drawing);
}

function record(number, injuries, deaths, frame) {
  const past = injuries.filter(([began]) => began <= frame).map(([began, order, day, what, fates, note, old]) => {
    const [title, passing, lasting, story] = look(what).map(look);
    const fate = fates.filter(([at]) => at <= frame).pop();
    const when = old ? look(day) : `${frames[began][0]}, ${look(day)}`;
    return [order, entry(title, when, story, passing, lasting !== null && `${lasting || "a scar"}, for good`,
      fate && look(fate[1]), look(note) && `Note: ${look(note)}`)];
  });
  const died = deaths.filter(([at]) => at <= frame).map(([at, order, when, death, undone, revived, story]) =>
    [order, entry(look(revived !== null && revived <= frame ? undone : death), `${frames[at][0]}, ${look(when)}`, look(story))]);
  const items = [...past, ...died].sort(([a], [b]) => a - b).map(([, item]) => item).reverse();
  const summary = html("summary", "", `Lifetime record: ${past.length} ${past.length === 1 ? "injury" : "injuries"}`);
  const details = html("details", "", summary, html("ul", "injuries", ...items));
  details.open = opened.has(number);
  details.addEventListener("toggle", () => (details.open ? opened.add(number) : opened.delete(number)));
  return details;
}

function badge(state) {
  const marks = [...state.marks, ...state.others].map(([, mark]) => mark);
  const hurt = state.injuries.some(([, passing]) => passing !== null) || state.pools.some(([, now, most]) => now < most);
  const word = state.status !== "ok" ? state.status
    : marks.includes("bleeding") ? "bleeding" : hurt ? "hurt" : state.injuries.length ? "scarred" : "well";
  return html("span", `status ${word}`, word);
}

function card(number, state, frame) {
  const [name, npc, measure, states, injuries, deaths] = characters[number];
  const passing = state.injuries.filter(([, temporary]) => temporary !== null);
  const facts = html("div", "facts", ...state.pools.map(pool),
    section("Penalties now", "chips", chips(state.now.length ? state.now : ["none"])),
    section("Of which permanent", "chips permanent", chips(state.lasting)),
    section("Also", "chips", chips(state.facts)),
    section(state.human ? "Elsewhere" : "Marked parts", "chips",
      state.others.map(([part, mark]) => html("li", "", html("i", mark), `${part}: ${mark}`))));
  return html("article", state.status,
    html("div", "top", html("h2", "", name + (npc ? " (NPC)" : "")), badge(state)),
    html("div", "middle", state.human && figure(name, state), facts),
    section("Healing", "injuries", passing.map(([title, effects, lasting, ...prose], index) =>
      entry(title, "", effects, outlook(state.heals[index], frames[frame][2]), ...(lasting === null ? prose : [])))),
    section("For good", "injuries", state.injuries.filter(([, , lasting]) => lasting !== null)
      .map(([title, , lasting, ...prose]) =>
        entry(title, lasting.length < 24 && lasting, lasting.length >= 24 && lasting, ...prose))),
    chart(states, look(measure), frame),
    record(number, injuries, deaths, frame));
}

function show() {
  const frame = Number(byId("slider").value);
  const [label, title, , today] = frames[frame];
  byId("moment").textContent = look(title) ? `${label}: ${look(title)}` : label;
  byId("slider").setAttribute("aria-valuetext", label);
  byId("clock").textContent = today;
  byId("earlier").disabled = frame === 0;
  byId("later").disabled = frame === frames.length - 1;
  const [party, others] = [[], []];
  characters.forEach(([, npc, , states], number) => {
    const state = stateOf(states, frame);
    if (state && !state.dismissed) party.push([number, state]);
    else if (state && (!npc || state.since === frame)) others.push([number, state]);
  });
  const cards = (cast) => cast.map(([number, state]) => card(number, state, frame));
  byId("party").replaceChildren(...(party.length ? cards(party) : [html("p", "quiet", "Nobody is on the board.")]));
  const shelf = byId("others");
  shelf.hidden = others.length === 0;
  shelf.firstElementChild.textContent = `Off the board: ${others.length}`;
  shelf.lastElementChild.replaceChildren(...(shelf.open ? cards(others) : []));
}

for (const [id, step] of [["earlier", -1], ["later", 1]]) {
  byId(id).addEventListener("click", () => {
    byId("slider").stepUp(step);
    show();
  });
}
byId("slider").max = frames.length - 1;
byId("slider").value = frames.length - 1;
byId("slider").addEventListener("input", show);
byId("others").addEventListener("toggle", show);
document.querySelector("nav").hidden = false;
show();
