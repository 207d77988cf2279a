// The course and the strength of each edge. vis-network draws it.

import { edgeLook } from "./looks.js";
import { colourOf } from "./paint.js";

// The more edges run between cards, the fainter each rests: a selection brings out its own.
const CLEAR_CROSSINGS = 6;
const [FAINTEST, STRONGEST] = [0.16, 0.6];
const UNLIT = 0.1;
const FIRST_SWING = 30;
const LANE = 16;
const LIT_THICKENING = 0.8;
// A longer edge bends less, or it would leave the picture.
const USUAL_LENGTH = 260;
const MOST_BENDING = 1.4;

/** Each link with the rows at its ends, and its `lane` among the links that join the same two. */
export function curvesOf({ rows, links }) {
  const crosses = ({ from, to }) => rows.get(from).card !== rows.get(to).card;
  const share = CLEAR_CROSSINGS / links.filter(crosses).length;
  const faint = Math.max(FAINTEST, Math.min(share, STRONGEST));
  const lanes = new Map();
  return links.map((link) => {
    const [start, end, look] = [rows.get(link.from), rows.get(link.to), edgeLook(link.type)];
    const pair = [link.from, link.to].sort().join(" ");
    const lane = lanes.get(pair) ?? 0;
    lanes.set(pair, lane + 1);
    const resting = crosses(link) && !look.crossed ? faint : 1;
    return { id: link.id, start, end, look, lane, resting, isBowed: areNeighbours(start, end) };
  });
}

function areNeighbours(start, end) {
  const { hub } = start.card;
  return start.card === end.card && ![start, end].includes(hub) && (hub || start.x === end.x);
}

/** The point that swings an edge within a card clear of the labels, the hub and its fellows. */
export function bow({ start, end, lane }, spread) {
  const [x, y] = [(start.x + end.x) / 2, (start.y + end.y) / 2];
  if (start.x === end.x) return { x: x - start.side * (FIRST_SWING + lane * LANE) * spread, y };
  // Across the hub, the lanes lie on either side in turn.
  const outwards = (y < start.card.hub.y - 1 ? -1 : 1) * (-1) ** lane;
  return { x, y: y + outwards * (FIRST_SWING + Math.floor(lane / 2) * LANE) };
}

/** `lit` holds the ids around the selection, if there is one. */
export function visEdge({ id, start, end, look, resting, isBowed }, lit) {
  const { colour, width, dashes = false, bend, arrow } = look;
  const length = Math.hypot(start.x - end.x, start.y - end.y);
  return {
    id,
    from: start.id,
    to: end.id,
    dashes,
    width: lit?.has(id) ? width + LIT_THICKENING : width,
    color: { color: colourOf(colour), opacity: lit ? (lit.has(id) ? 1 : UNLIT) : resting },
    smooth: {
      enabled: bend > 0 || Boolean(isBowed),
      type: isBowed ? "dynamic" : "curvedCW",
      roundness: bend * Math.min(MOST_BENDING, USUAL_LENGTH / length),
    },
    arrows: { to: { enabled: Boolean(arrow), scaleFactor: 0.45 } },
  };
}
