// The list beside the picture: the answer of `briefgraph unanchored` for the chosen day.

import { byId, dotted, element, linkButton, muted, refill } from "./dom.js";
import {
  about,
  entriesOf,
  hasCome,
  linked,
  nodes,
  runsSince,
  shownTopics,
  showsSeveralTopics,
  standings,
} from "./graph.js";
import { badge, nodeIcon } from "./looks.js";
import { change, view } from "./view.js";
import { say } from "./words.js";

const WAITERS_PER_PAGE = 40;
const LEAD_IN = 20; // the characters of a cut quote that stay before the name
const WORD_BREAKS = new Intl.Segmenter("zh", { granularity: "word" });
const DAY_MS = 24 * 60 * 60 * 1000;
const pagesShown = { overdue: 1, recent: 1 };
let recentIsOpen = false;

export function showBacklog() {
  const waiters = [...nodes.values()].flatMap(standings).filter(isWaiter).sort(longestFirst);
  const overdue = waiters.filter(({ waited }) => waited >= view.runs);
  const recent = waiters.filter(({ waited }) => waited < view.runs);
  byId("headline").textContent = say("headline", overdue.length);
  refill(
    byId("backlog"),
    about.scope && muted(say("partial"), "p"),
    tooFewRunsNote(),
    unseenNote(waiters),
    element("div", { id: "overdue" }, paged(overdue, "overdue")),
    recent.length > 0 && recentPile(recent, overdue.length === 0),
  );
  markSelectedWaiter();
}

export function markSelectedWaiter() {
  for (const button of document.querySelectorAll(".waiter")) {
    button.setAttribute("aria-current", button.dataset.id === view.selected);
  }
}

const isWaiter = ({ flagged, status }) =>
  flagged && ["disputed", "stuck", "waiting"].includes(status);

function longestFirst(a, b) {
  const disputed = (b.status === "disputed") - (a.status === "disputed");
  return b.waited - a.waited || disputed || a.node.label.localeCompare(b.node.label);
}

/** An empty list may only mean that no topic has had enough runs. */
function tooFewRunsNote() {
  const most = Math.max(0, ...shownTopics().map((topic) => runsSince(topic, "")));
  return most < view.runs && muted(say("tooFewRuns", most), "p");
}

/** Without a living document, "anchored" only means that a brief says so. */
function unseenNote(waiters) {
  const topics = [...new Set(waiters.map(({ topic }) => topic))].sort();
  const unseen = topics.filter((topic) => !about.living[topic].some(hasCome));
  return unseen.length > 0 && muted(say("noLivingDocument", unseen), "p");
}

function recentPile(recent, nothingElse) {
  const summary = element(
    "summary",
    { onclick: () => (recentIsOpen = !pile.open) },
    say("recent", recent.length),
  );
  const pile = element("details", {}, summary, paged(recent, "recent"));
  pile.open = recentIsOpen || nothingElse;
  return pile;
}

function paged(waiters, pile) {
  const shown = waiters.slice(0, pagesShown[pile] * WAITERS_PER_PAGE);
  const more = () => {
    pagesShown[pile] += 1;
    showBacklog();
  };
  const left = waiters.length - shown.length;
  return [shown.map(waiterButton), left > 0 && linkButton(say("showMore", left), more)];
}

function waiterButton(standing) {
  const { node, topic, status, waited, evidence, overruledBy } = standing;
  const onclick = () => change({ selected: node.id });
  const runs = dotted(status === "disputed" && say(status), say("runs", waited));
  // The deciding claims come last: one for a wait, and the two sides of a dispute.
  const claims = entriesOf(evidence).slice(status === "disputed" ? -2 : -1);
  return element(
    "button",
    { class: `waiter ${status}`, "data-id": node.id, "data-key": `${topic} ${node.id}`, onclick },
    element(
      "span",
      { class: "name" },
      nodeIcon(node.kind, status),
      element("strong", {}, node.label),
      badge(status, runs),
    ),
    muted(circumstances(standing)),
    claims.map((claim) => claimLine(claim, node)),
    overruledBy && muted(say("overruled", ...overruledBy)),
  );
}

function circumstances({ node, topic, mentioned = [] }) {
  const sections = linked(node, "proposed-for", topic).map(({ label }) => label);
  const today =
    view.day || about.asOf || [...about.runs[topic], ...about.living[topic]].sort().at(-1);
  const silence = (Date.parse(today) - Date.parse(mentioned.findLast(hasCome))) / DAY_MS;
  return [
    showsSeveralTopics() && topic,
    // A page that holds only a part of the graph may just lack the section.
    sections.length > 0 ? `→ ${sections.join(", ")}` : !about.scope && say("unproposed"),
    silence > 0 && say("silent", silence),
  ].map((words) => words && element("span", {}, words));
}

function claimLine({ says, quote }, node) {
  const words = element("q", {}, excerpt(quote.text.replaceAll("**", ""), node));
  const said = element("b", {}, `${quote.day.slice("YYYY-".length)} ${say(says)}`);
  return element("span", { class: "claim" }, said, " ", words);
}

/** Two lines must hold the item's name, so a long quote loses its start. */
function excerpt(text, node) {
  const name = text.indexOf(node.label);
  if (name <= 2 * LEAD_IN) return text;
  return `…${text.slice(WORD_BREAKS.segment(text).containing(name - LEAD_IN).index).trimStart()}`;
}
