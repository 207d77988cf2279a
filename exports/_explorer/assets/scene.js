// Chooses what to draw for the current view: cards of rows, and the edges between them.

import { gather, rowsOf } from "./cards.js";
import { fold } from "./folding.js";
import {
  PLACEMENTS,
  edges,
  exists,
  hasLayer,
  holds,
  indexed,
  isItem,
  isPinned,
  linked,
  nodes,
  openClaims,
  otherEnd,
  statusOf,
} from "./graph.js";
import { LAYERS } from "./looks.js";
import { isShown, view } from "./view.js";

export function composeScene() {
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
  const drawn = indexed(cards.flatMap(rowsOf));
  return { cards, folded, rows: drawn, links: [...indexed(links.filter(joins(drawn))).values()] };
}

function rowOf(node) {
  const status = statusOf(node);
  const urgent = status === "stuck" || status === "disputed";
  const doubted = isShown("doubted") && isItem(node) && openClaims(node).length > 0;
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
  return isShown(kind) && isShown(status);
}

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
