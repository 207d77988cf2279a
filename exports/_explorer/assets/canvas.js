// Hands the scene to vis-network, and answers clicks.

import { canvas, framePicture, moveBack, network, viewport } from "./camera.js";
import { rowsOf } from "./cards.js";
import { bow, curvesOf, visEdge } from "./curves.js";
import { isPinned } from "./graph.js";
import { ROW, layOut } from "./layout.js";
import { edgeLook } from "./looks.js";
import { extentOf, paintCard, paintCross, paintHeading, paintRow } from "./paint.js";
import { change, toggle, view } from "./view.js";

const LETTERING_ZOOM = 0.3; // below which no text is painted
const ALONG_AN_EDGE = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74]; // from its middle outwards
const CLEARANCE = [-8, 0, 8];

export let scene = { cards: [], rows: new Map(), links: [] };
let curves = [];
let lit = null; // the ids around the selection
let onScreen = () => true;

network.on("beforeDrawing", (ctx) => {
  const near = network.DOMtoCanvas({ x: 0, y: 0 });
  const far = network.DOMtoCanvas({ x: canvas.clientWidth, y: canvas.clientHeight });
  onScreen = ({ x, y, width, height }) =>
    x < far.x && y < far.y && x + width > near.x && y + height > near.y;
  for (const card of scene.cards.filter(onScreen)) paintCard(ctx, card);
});

network.on("afterDrawing", (ctx) => {
  if (network.getScale() < LETTERING_ZOOM) return;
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

export function drawScene(next) {
  scene = next;
  network.setSize("100%", "100%"); // the notices and the legend may have changed their height
  const picture = layOut(scene.cards, viewport(), view.zoom === "whole");
  curves = curvesOf(scene);
  lit = litIds();
  network.setData({
    nodes: [...scene.rows.values()].map(visNode),
    edges: curves.map((curve) => visEdge(curve, lit)),
  });
  for (const curve of curves.filter(({ isBowed }) => isBowed)) {
    Object.assign(network.body.edges[curve.id].edgeType.via, bow(curve, picture.spread));
  }
  framePicture(picture);
}

export function showSelection() {
  const before = lit;
  lit = litIds();
  const changed = curves.filter(({ id }) => before?.has(id) !== lit?.has(id));
  network.body.data.edges.update(changed.map((curve) => visEdge(curve, lit)));
  network.redraw();
  if (!view.selected) moveBack();
}

/** A point near the middle of an edge, clear of the labels where there is one. */
export function middleOf(edgeId) {
  const curve = network.body.edges[edgeId].edgeType;
  const points = ALONG_AN_EDGE.map((part) => curve.getPoint(part));
  const isClear = ({ x, y }) => CLEARANCE.every((shift) => !rowAt({ x, y: y + shift }));
  return points.find(isClear) ?? points[0];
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
    const legible = network.getScale() >= LETTERING_ZOOM;
    paintRow(ctx, row, { selected: isPinned(row), faded: lit && !lit.has(row.id), legible });
  };
  const ctxRenderer = ({ ctx }) => ({
    drawNode: () => draw(ctx),
    nodeDimensions: { width: 12, height: 12 },
  });
  return { id: row.id, x: row.x, y: row.y, ctxRenderer };
}
