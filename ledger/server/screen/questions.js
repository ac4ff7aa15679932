// What the GM is asked on the way: each die, and then consent. A dialog stays until its reply has been taken.
import { html } from "../../sharing/page/dom.js";
import { form } from "./form.js";
import { button, dialog, lines, row } from "./widgets.js";

/** The focus starts here, above what must be read, so that no key answers a question unread. */
const start = () => html("div", { tabindex: "-1", autofocus: "", class: "start" });

/** @param {string[]} told */
const callout = (told) => html("div", "callout", lines(told));

/**
 * What the GM may not have in mind as the question comes.
 * @param {string | null} earlier The action's words, if they have gone on to something else since.
 * @param {string[]} meanwhile
 */
const reminders = (earlier, meanwhile) => [
  earlier && callout([`This is for what you entered earlier (${earlier}), which is not recorded until you answer.`]),
  meanwhile.length > 0 && callout(["Written meanwhile:", ...meanwhile]),
];

/**
 * @template Next
 * @param {import("./routes.js").DieAsked} asked
 * @param {string | null} earlier
 * @param {(answer: string) => Promise<Next>} reply
 * @returns {Promise<Next | null>}
 */
export function askForDie({ question, die, meanwhile }, earlier, reply) {
  return dialog(question, (close) => {
    const give = async (/** @type {string} */ answer) => close(await reply(answer));
    return [
      earlier && start(),
      ...reminders(earlier, meanwhile),
      form({
        fields: [{ name: "total", label: "The total that was rolled", required: true }],
        submit: "Enter",
        send: ({ total }) => give(total),
        beside: [
          die.dice && button("Roll it", () => give("roll")),
          die.dice && button("Leave it to the player", () => give("player")),
          button("Later", () => give("later")),
        ],
      }),
    ];
  });
}

/**
 * @template Next
 * @param {import("./routes.js").ConsentAsked} preview
 * @param {string | null} earlier
 * @param {() => Promise<Next>} agree
 * @returns {Promise<Next | null>}
 */
export function askForConsent({ message, meanwhile, unknown, warnings, changes, lapsed, text }, earlier, agree) {
  const [headline, ...rest] = text.filter((line) => !unknown?.text.includes(line));
  const whole = html("details", "", html("summary", "", "All that changes"), lines(rest));
  whole.open = changes.length === 0;
  return dialog(message, (close) => [
    start(),
    html("p", "", html("b", "", headline)),
    ...reminders(earlier, meanwhile),
    unknown && callout(unknown.text.map((sentence) => `${sentence}.`)),
    ...warnings.map((warning) => html("p", "warning", warning)),
    changes.length > 0 && beforeAndAfter(changes),
    lapsed?.length ? html("p", "warning", `No longer possible: #${lapsed.join(", #")}`) : null,
    rest.length > 0 && whole,
    row(button("Confirm", async () => close(await agree()), { class: "primary" })),
  ]);
}

/** @param {import("./routes.js").Changed[]} changes */
function beforeAndAfter(changes) {
  const cells = ["", "Before", "After"].map((word) => html("th", { scope: "col" }, word));
  const rows = changes.flatMap(({ name, facts }) => facts.map(({ rank, what, was, now, known }) =>
    html("tr", rank < 2 ? "grave" : "", html("th", { scope: "row" }, `${name}: ${what}`),
      html("td", "", was ?? "none"), html("td", known ? "" : "unknown", now ?? "none"))));
  return html("table", "", html("thead", "", html("tr", "", ...cells)), html("tbody", "", ...rows));
}
