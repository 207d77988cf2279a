// Chooses what to draw for the current view: cards of rows, and the edges between them.

import {
  about,
  edges,
  exists,
  holds,
  isItem,
  linked,
  nodes,
  openClaims,
  otherEnd,
  showsSeveralTopics,
  statusOf,
  urgency,
} from "./graph.js";
import { view } from "./view.js";
import { say } from "./words.js";

export const LAYERS = ["contradiction", "run", "source", "isolated"];
const READABLE_ROWS = 160;
const QUICK_ROWS = 2500;
const FEWEST_ROWS = 3;
const PLACEMENTS = ["proposed-for", "claimed-in", "anchored-in"];
const LAST_CARDS = ["unplaced", "others", "resource", ...LAYERS];
const collator = new Intl.Collator("en", { numeric: true });

export function composeScene() {
  const isShown = (type) => !view.hidden.includes(type);
  const allowed = new Map();
  for (const node of nodes.values()) {
    const row = exists(node) && rowOf(node);
    if (row && (isPinned(node) || passesFilters(row))) allowed.set(node.id, row);
  }
  const joins = (rows) => (edge) => rows.has(edge.from) && rows.has(edge.to);
  const links = edges.filter((edge) => isShown(edge.type) && holds(edge)).filter(joins(allowed));
  const rows = allowed.has(view.focus) ? neighbourhood(allowed, new Set(links)) : allowed;
  const cards = gather(rows, new Set(links.filter(joins(rows))));
  const folded = fold(cards);
  const drawn = new Map(cards.flatMap((card) => [card.hub ?? [], card.rows].flat()).map(byRowId));
  return {
    cards,
    folded,
    rows: drawn,
    links: [...new Map(links.filter(joins(drawn)).map(byRowId)).values()],
  };
}

const byRowId = (row) => [row.id, row];
export const isPinned = ({ id }) => [view.focus, view.selected, about.centre].includes(id);

function rowOf(node) {
  const status = statusOf(node);
  const urgent = status === "stuck" || status === "disputed";
  const doubted = isItem(node) && openClaims(node).length > 0;
  return { id: node.id, kind: node.kind, label: shortLabel(node), node, status, urgent, doubted };
}

/** A file goes by its name: the folders above it would fill the label. */
function shortLabel({ kind, label }) {
  return kind === "source" && !label.includes("://")
    ? (label.split("/").findLast(Boolean) ?? label)
    : label;
}

function passesFilters({ kind, status }) {
  if (LAYERS.includes(kind)) return hasLayer(kind);
  return !view.hidden.includes(kind) && !view.hidden.includes(status);
}

/** A page made for a query starts with every layer on, and `layers` flips them. */
export const hasLayer = (layer) =>
  view.layers.includes(layer) !== Boolean(about.layers?.includes(layer));

/** What lies within `view.depth` edges of the focus, each item with its sections. */
function neighbourhood(rows, links) {
  const reached = new Map([[view.focus, rows.get(view.focus)]]);
  let frontier = [nodes.get(view.focus)];
  for (let step = 0; step < view.depth && frontier.length; step += 1) {
    const next = frontier.flatMap((node) =>
      node.edges.filter((edge) => links.has(edge)).map((edge) => otherEnd(edge, node)),
    );
    frontier = [...new Set(next)].filter((node) => !reached.has(node.id));
    for (const node of frontier) reached.set(node.id, rows.get(node.id));
  }
  const sections = [...reached.values()]
    .flatMap(({ node }) => PLACEMENTS.flatMap((type) => (isItem(node) ? linked(node, type) : [])))
    .filter(({ id }) => rows.has(id));
  return new Map([...reached, ...sections.map(({ id }) => [id, rows.get(id)])]);
}

function gather(rows, links) {
  const cards = new Map();
  const cardFor = (id) => cards.get(id) ?? cards.set(id, newCard(id, rows.get(id))).get(id);
  for (const row of rows.values()) {
    const own = row.node.edges.filter((edge) => links.has(edge));
    if (row.kind === "section") {
      if (own.length || isPinned(row.node) || hasLayer("isolated")) cardFor(row.id);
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
  const unplaced = new Map(rows.map(byRowId));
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
  const named = showsSeveralTopics();
  return { id, hub, title: named && topic ? `${topic} · ${hub.label}` : hub.label, rows: [] };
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

function cardRank(card) {
  if (card.urgent) return card.hub ? -3 : -2;
  return LAST_CARDS.indexOf(card.id);
}

/** Cuts every card to one length, so that the picture stays readable, and counts what is cut. */
function fold(cards) {
  const everything = view.unfolded.includes("*");
  const closed = cards.filter((card) => !view.unfolded.includes(card.id));
  const fits = (length) =>
    closed.reduce((sum, card) => sum + Math.min(card.rows.length, length), 0) <=
    (everything ? QUICK_ROWS : READABLE_ROWS);
  const folded = { rows: 0, cards: 0, canUnfold: !everything };
  if (fits(Infinity)) return folded;
  let length = FEWEST_ROWS;
  while (fits(length + 1)) length += 1;
  const fewAreUrgent =
    closed.flatMap(({ rows }) => rows.filter((row) => row.urgent)).length <= READABLE_ROWS / 2;
  const stays = (row, n) => n < length || isPinned(row) || (row.urgent && fewAreUrgent);
  for (const card of closed) {
    const cut = card.rows.filter((row, n) => !stays(row, n));
    if (cut.length < 2) continue; // the fold's own row would save nothing
    card.rows = [...card.rows.filter(stays), foldRow(card, cut)];
    folded.rows += cut.length;
    folded.cards += 1;
  }
  return folded;
}

function foldRow(card, cut) {
  const label = say("foldRow", cut.length, cut.filter((row) => row.urgent).length);
  return { id: `fold ${card.id}`, kind: "fold", status: "structure", label, card };
}
