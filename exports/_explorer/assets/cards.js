// Gathers rows into cards: one for each section, and a few for what stands in none.

import { dotted } from "./dom.js";
import {
  PLACEMENTS,
  about,
  hasLayer,
  indexed,
  isItem,
  isPinned,
  linked,
  nodes,
  otherEnd,
  showsSeveralTopics,
  urgency,
} from "./graph.js";
import { LAYERS } from "./looks.js";
import { say } from "./words.js";

const LAST_CARDS = ["unplaced", "others", "resource", ...LAYERS];
const collator = new Intl.Collator("en", { numeric: true });

export const rowsOf = (card) => (card.hub ? [card.hub, ...card.rows] : card.rows);

export function gather(rows, links) {
  const cards = new Map();
  const cardFor = (id) => cards.get(id) ?? cards.set(id, newCard(id, rows.get(id))).get(id);
  for (const row of rows.values()) {
    const own = row.node.edges.filter((edge) => links.has(edge));
    if (row.kind === "section") {
      if (own.length || isPinned(row.node) || hasLayer("isolated")) cardFor(row.id);
      if (own.length) cardFor(row.id).emptyNote = say("elsewhere");
      continue;
    }
    const home = isItem(row.node) ? homeOf(row, own) : row.kind;
    if (home !== "isolated" || isPinned(row.node) || hasLayer(home)) cardFor(home).rows.push(row);
  }
  for (const card of cards.values()) {
    card.rows.sort((a, b) => rank(a) - rank(b) || collator.compare(a.label, b.label));
    if (card.id === "others") card.rows = linkedTogether(card.rows, links);
    card.urgent = card.rows.some((row) => row.urgent);
  }
  return [...cards.values()].sort(
    (a, b) => cardRank(a) - cardRank(b) || collator.compare(a.title, b.title),
  );
}

/** With no section to gather round, rows that an edge joins follow one another. */
function linkedTogether(rows, links) {
  const unplaced = indexed(rows);
  const ordered = [];
  for (const first of rows) {
    for (const next = [first.id]; next.length;) {
      const row = unplaced.get(next.pop());
      if (!row) continue;
      unplaced.delete(row.id);
      ordered.push(row);
      for (const edge of row.node.edges) if (links.has(edge)) next.push(otherEnd(edge, row).id);
    }
  }
  return ordered;
}

function newCard(id, hub) {
  if (!hub) return { id, title: say(`card-${id}`), rows: [] };
  const [topic] = Object.keys(hub.node.seen);
  return { id, hub, title: dotted(showsSeveralTopics() && topic, hub.label), rows: [] };
}

/** Where it is anchored, or else where it was last proposed. What waits is never hidden. */
function homeOf(row, own) {
  const latest = (type) => own.filter((edge) => edge.type === type).at(-1);
  const order = row.status === "anchored" ? PLACEMENTS.toReversed() : PLACEMENTS;
  const placement = order.map(latest).find((edge) => edge && nodes.get(edge.to).kind === "section");
  if (placement) return placement.to;
  // A filter or a query may have taken its section out of the picture.
  const isPlaced = PLACEMENTS.some((type) => linked(row.node, type).length > 0);
  if (isPlaced || about.scope?.[0] === "queried") return "others";
  return own.length || urgency(row.status) <= urgency("waiting") ? "unplaced" : "isolated";
}

const rank = (row) => (row.status === "structure" ? Infinity : urgency(row.status));

/** Urgent sections, other urgent cards, the other sections (at -1), and then LAST_CARDS. */
function cardRank(card) {
  if (card.urgent) return card.hub ? -3 : -2;
  return LAST_CARDS.indexOf(card.id);
}
