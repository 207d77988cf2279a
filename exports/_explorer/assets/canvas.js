// Hands the scene to vis-network, which draws the edges, pans and zooms; and answers clicks.

import { byId } from "./dom.js";
import { networkOptions } from "./graph.js";
import { OPENING_ZOOM, READABLE_ZOOM, ROW, layOut, rowsOf } from "./layout.js";
import { edgeLook } from "./looks.js";
import { colourOf, extentOf, paintCard, paintCross, paintHeading, paintRow } from "./paint.js";
import { isPinned } from "./scene.js";
import { change, toggle, view } from "./view.js";

const MARGIN = 16;
const LEGIBLE_ZOOM = 0.3;

const canvas = byId("canvas");
export const network = new vis.Network(canvas, {}, networkOptions);
export let scene = { cards: [], rows: new Map(), links: [] };
let picture;
let lit = null; // the ids around the selection
let aside = null; // a move that made room for the details, to be undone unless the reader moves on
let onScreen = () => true;

network.on("beforeDrawing", (ctx) => {
  const near = network.DOMtoCanvas({ x: 0, y: 0 });
  const far = network.DOMtoCanvas({ x: canvas.clientWidth, y: canvas.clientHeight });
  onScreen = ({ x, y, width, height }) =>
    x < far.x && y < far.y && x + width > near.x && y + height > near.y;
  for (const card of scene.cards.filter(onScreen)) paintCard(ctx, card);
});

network.on("afterDrawing", (ctx) => {
  if (network.getScale() < LEGIBLE_ZOOM) return;
  for (const card of scene.cards.filter(onScreen)) paintHeading(ctx, card);
  for (const { id } of scene.links.filter(({ type }) => edgeLook(type).crossed)) {
    if (!lit || lit.has(id)) paintCross(ctx, middleOf(id));
  }
});

network.on("click", ({ pointer }) => {
  const row = rowAt(pointer.canvas);
  if (row?.kind === "fold") toggle("unfolded", row.card.id);
  else change({ selected: row?.id ?? network.getEdgeAt(pointer.DOM) ?? "" });
});

network.on("doubleClick", ({ pointer }) => {
  const row = rowAt(pointer.canvas);
  if (row?.node) change({ focus: row.id });
});

canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
  const row = rowAt(network.DOMtoCanvas({ x, y }));
  canvas.style.cursor = row ? "pointer" : "";
  canvas.title = row?.label ?? "";
};

// A strip scrolls like a page. With Ctrl, or by pinching, the wheel still zooms.
canvas.addEventListener(
  "wheel",
  (event) => {
    if (!picture.isStrip || event.ctrlKey) return;
    event.stopPropagation();
    event.preventDefault();
    const [{ x, y }, scale] = [network.getViewPosition(), network.getScale()];
    const half = viewport().height / scale / 2;
    const lowest = Math.min(y + event.deltaY / scale, picture.height - half);
    network.moveTo({ position: { x: x + event.deltaX / scale, y: Math.max(lowest, half) } });
  },
  { capture: true },
);

export function drawScene(next) {
  scene = next;
  network.setSize("100%", "100%"); // the notices and the legend may have changed their height
  picture = layOut(scene.cards, viewport(), view.zoom === "whole");
  lit = litIds();
  network.setData({
    nodes: [...scene.rows.values()].map(visNode),
    edges: scene.links.map(visEdge),
  });
  scene.links.filter(joinsNeighbours).forEach(bow);
  frameScene();
}

export function showSelection() {
  const before = lit;
  lit = litIds();
  const changed = scene.links.filter(
    ({ id }) => (before?.has(id) ?? null) !== (lit?.has(id) ?? null),
  );
  network.body.data.edges.update(changed.map(visEdge));
  network.redraw();
  if (!view.selected && aside?.left === JSON.stringify(camera())) network.moveTo(aside.before);
  if (!view.selected) aside = null;
}

const camera = () => ({ position: network.getViewPosition(), scale: network.getScale() });

/** Shows the whole picture, or the top of a strip, which is where the stuck items are. */
function frameScene() {
  const { width, height, zoom } = picture;
  const y = Math.min(height, viewport().height / zoom) / 2;
  network.moveTo({ scale: zoom, position: { x: width / 2, y } });
}

/** Moves as little as it takes for a node's card, or at least the node, to be free of the details. */
export function reveal(id) {
  const row = scene.rows.get(id);
  if (!row) return;
  const { width, height } = viewport();
  const scale = network.getScale() >= READABLE_ZOOM ? network.getScale() : OPENING_ZOOM;
  const covered = byId("details").offsetWidth < width ? byId("details").offsetWidth : 0;
  const [across, down] = [width / scale, height / scale];
  const centre = network.getViewPosition();
  let [left, top] = [centre.x - across / 2, centre.y - down / 2];
  const extent = extentOf(row);
  for (const box of [
    row.card,
    { x: extent.left, width: extent.width, y: row.y - ROW, height: 2 * ROW },
  ]) {
    left = Math.min(Math.max(left, box.x + box.width - across + covered / scale), box.x);
    top = Math.min(Math.max(top, box.y + box.height - down), box.y);
  }
  const before = aside?.left === JSON.stringify(camera()) ? aside.before : camera();
  network.moveTo({ scale, position: { x: left + across / 2, y: top + down / 2 } });
  aside = covered ? { before, left: JSON.stringify(camera()) } : null;
}

/** A point near the middle of an edge, clear of the labels where there is one. */
export function middleOf(edgeId) {
  const curve = network.body.edges[edgeId].edgeType;
  const points = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74].map((part) => curve.getPoint(part));
  const isClear = ({ x, y }) => [-8, 0, 8].every((shift) => !rowAt({ x, y: y + shift }));
  return points.find(isClear) ?? points[0];
}

function joinsNeighbours({ from, to }) {
  const [start, end] = [scene.rows.get(from), scene.rows.get(to)];
  const { hub } = start.card;
  return start.card === end.card && ![start, end].includes(hub) && (hub || start.x === end.x);
}

/** Swings an edge within a card clear of the labels and the hub, as vis's own curves would not. */
function bow({ id, from, to, type }) {
  const [start, end] = [scene.rows.get(from), scene.rows.get(to)];
  const swing = 16 + 80 * edgeLook(type).bend;
  const { via } = network.body.edges[id].edgeType;
  Object.assign(via, { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
  if (start.x === end.x) via.x -= start.side * swing * picture.spread;
  else via.y += via.y < start.card.hub.y - 1 ? -swing : swing;
}

function viewport() {
  const inner = (length) => Math.max(length - 2 * MARGIN, MARGIN);
  return { width: inner(canvas.clientWidth), height: inner(canvas.clientHeight) };
}

function litIds() {
  const touches = (edge) => [edge.id, edge.from, edge.to].includes(view.selected);
  const ids = scene.links.filter(touches).flatMap((edge) => [edge.id, edge.from, edge.to]);
  return ids.length || scene.rows.has(view.selected) ? new Set([view.selected, ...ids]) : null;
}

/** Labels count as part of their node, and a heading as part of its section. */
function rowAt({ x, y }) {
  const within = (value, start, length) => value >= start && value <= start + length;
  const card = scene.cards.find((c) => within(x, c.x, c.width) && within(y, c.y, c.height));
  if (!card) return undefined;
  if (y < card.y + ROW + 6) return card.hub;
  return rowsOf(card).find((row) => {
    const { left, width } = extentOf(row);
    return within(x, left, width) && within(y, row.y - ROW / 2, ROW);
  });
}

function visNode(row) {
  const draw = (ctx) => {
    if (!onScreen(row.card)) return;
    const legible = network.getScale() >= LEGIBLE_ZOOM;
    paintRow(ctx, row, { selected: isPinned(row), faded: lit && !lit.has(row.id), legible });
  };
  const ctxRenderer = ({ ctx }) => ({
    drawNode: () => draw(ctx),
    nodeDimensions: { width: 12, height: 12 },
  });
  return { id: row.id, x: row.x, y: row.y, ctxRenderer };
}

function visEdge({ id, from, to, type }) {
  const { colour, width, dashes = false, bend, arrow, crossed } = edgeLook(type);
  const [start, end] = [scene.rows.get(from), scene.rows.get(to)];
  const length = Math.hypot(start.x - end.x, start.y - end.y);
  // A long edge bends less, or it would leave the picture; and it is fainter, as it crosses more.
  const roundness = bend * Math.min(1.4, 260 / length);
  const resting =
    start.card === end.card || crossed ? 1 : Math.max(0.35, Math.min(1, 160 / length));
  return {
    id,
    from,
    to,
    dashes,
    width: lit?.has(id) ? width + 0.8 : width,
    color: { color: colourOf(colour), opacity: lit ? (lit.has(id) ? 1 : 0.12) : resting },
    smooth: {
      enabled: bend > 0 || joinsNeighbours({ from, to }),
      type: joinsNeighbours({ from, to }) ? "dynamic" : "curvedCW",
      roundness,
    },
    arrows: { to: { enabled: Boolean(arrow), scaleFactor: 0.45 } },
  };
}
