// The graph that Python wrote into the page (see _network.py), and what held on a given day.
// Days are ISO dates, which compare as text. No status is worked out here: periods are picked.

import { byId } from "./dom.js";
import { ITEM_KINDS, STATUSES } from "./looks.js";
import { view } from "./view.js";

const embedded = (name) => JSON.parse(byId(`${name}-data`).textContent);

export const indexed = (things) => new Map(things.map((thing) => [thing.id, thing]));
export const PLACEMENTS = ["proposed-for", "claimed-in", "anchored-in"];

// From payload.py: days, runs, living, quotes, documents. From explore.py, where they apply:
// endpoint, asOf, scope (a phrase of words.js with its values), centre, layers (those that start on).
export const about = embedded("about");
export const networkOptions = embedded("options");
export const nodes = indexed(embedded("nodes").map((node) => ({ ...node, edges: [] })));
export const edges = embedded("edges");

for (const edge of edges) {
  edge.id = `${edge.from} ${edge.type} ${edge.to}`;
  nodes.get(edge.from).edges.push(edge);
  nodes.get(edge.to).edges.push(edge);
}

export const currentDay = () => view.day || (about.days.at(-1) ?? "");
export const shownTopics = () => (view.topic ? [view.topic] : Object.keys(about.runs));
export const showsSeveralTopics = () => shownTopics().length > 1;
export const otherEnd = (edge, node) => nodes.get(edge.from === node.id ? edge.to : edge.from);

/** What no filter and no fold takes out of the picture. */
export const isPinned = ({ id }) => [view.focus, view.selected, about.centre].includes(id);

/** A page made for a query starts with every layer on, and `layers` flips them. */
export const hasLayer = (layer) =>
  view.layers.includes(layer) !== Boolean(about.layers?.includes(layer));

const inTopic = (topic) => !view.topic || !topic || topic === view.topic;
export const hasCome = (day) => !day || day <= currentDay();

/** Whether a period, or an edge, holds on the chosen day in the chosen topic. */
export function holds({ topic, since, until }) {
  return inTopic(topic) && hasCome(since) && !(until && hasCome(until));
}

export function exists(node) {
  return Object.entries(node.seen).some(([topic, day]) => inTopic(topic) && hasCome(day));
}

export function runsSince(topic, day) {
  return (Object.hasOwn(about.runs, topic) ? about.runs[topic] : []).filter(
    (run) => run >= day && hasCome(run),
  ).length;
}

/** The item's period in each topic, with the runs that it has waited; the most urgent first. */
export function standings(node) {
  return (node.periods ?? [])
    .filter(holds)
    .map((period) => {
      const waited = period.flagged ? runsSince(period.topic, period.flagged) : 0;
      const overdue = period.status === "waiting" && waited >= view.runs;
      return { ...period, node, waited, status: overdue ? "stuck" : period.status };
    })
    .sort((a, b) => urgency(a.status) - urgency(b.status));
}

export const urgency = (status) => STATUSES.indexOf(status);
export const isItem = (node) => ITEM_KINDS.includes(node.kind);

/** Each value is also the name of a colour in theme.css. */
export function statusOf(node) {
  return standings(node)[0]?.status ?? (isItem(node) ? "none" : "structure");
}

/** The quotes with these numbers, without those of later days. */
export function quotesOf(numbers = []) {
  return numbers.map(quoteOf).filter((quote) => hasCome(quote.day));
}

/** The entries of a history or of a period's evidence, as far as the chosen day; oldest first. */
export function entriesOf(entries = []) {
  return entries
    .map(([says, detail, number]) => ({ says, detail, quote: quoteOf(number) }))
    .filter(({ quote }) => hasCome(quote.day) && inTopic(quote.topic));
}

/** The nodes at the far end of its edges of one type. */
export function linked(node, type, topic) {
  const matches = (edge) => edge.type === type && holds(edge) && (!topic || edge.topic === topic);
  return [...new Set(node.edges.filter(matches).map((edge) => otherEnd(edge, node)))];
}

export const openClaims = (node) => linked(node, "concerns").filter((c) => statusOf(c) === "open");

function quoteOf(number) {
  const [source, line, text] = about.quotes[number];
  const [path, day, topic] = about.documents[source];
  return { path, day, topic, line, text };
}
