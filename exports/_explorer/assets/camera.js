// vis-network's window on the picture: where it opens, and how it scrolls and follows a selection.

import { byId } from "./dom.js";
import { networkOptions } from "./graph.js";
import { OPENING_ZOOM, READABLE_ZOOM, ROW } from "./layout.js";
import { extentOf } from "./paint.js";

const MARGIN = 16;

export const canvas = byId("canvas");
export const network = new vis.Network(canvas, {}, networkOptions);
let framed;
let aside = null; // a move that made room for the details, to be undone unless the reader moves on

const camera = () => ({ position: network.getViewPosition(), scale: network.getScale() });
const isStillAside = () => aside?.after === JSON.stringify(camera());

canvas.addEventListener("wheel", scrollStrip, { capture: true });

export function viewport() {
  const inner = (length) => Math.max(length - 2 * MARGIN, MARGIN);
  return { width: inner(canvas.clientWidth), height: inner(canvas.clientHeight) };
}

/** Shows the whole picture, or the top of a strip, which is where the stuck items are. */
export function framePicture(picture) {
  framed = picture;
  const { width, height, zoom } = picture;
  const y = Math.min(height, viewport().height / zoom) / 2;
  network.moveTo({ scale: zoom, position: { x: width / 2, y } });
}

/** Moves as little as it takes for a row's card, or at least the row, to be free of the details. */
export function reveal(row) {
  if (!row) return;
  const { width, height } = viewport();
  const scale = network.getScale() >= READABLE_ZOOM ? network.getScale() : OPENING_ZOOM;
  const covered = byId("details").offsetWidth < width ? byId("details").offsetWidth : 0;
  const [across, down] = [width / scale, height / scale];
  const centre = network.getViewPosition();
  let [left, top] = [centre.x - across / 2, centre.y - down / 2];
  const extent = extentOf(row);
  const rowBox = { x: extent.left, width: extent.width, y: row.y - ROW, height: 2 * ROW };
  for (const box of [row.card, rowBox]) {
    left = Math.min(Math.max(left, box.x + box.width - across + covered / scale), box.x);
    top = Math.min(Math.max(top, box.y + box.height - down), box.y);
  }
  const before = isStillAside() ? aside.before : camera();
  network.moveTo({ scale, position: { x: left + across / 2, y: top + down / 2 } });
  aside = covered ? { before, after: JSON.stringify(camera()) } : null;
}

export function moveBack() {
  if (isStillAside()) network.moveTo(aside.before);
  aside = null;
}

/** A strip scrolls like a page. With Ctrl, or by pinching, the wheel still zooms. */
function scrollStrip(event) {
  if (!framed.isStrip || event.ctrlKey) return;
  event.stopPropagation();
  event.preventDefault();
  const { position, scale } = camera();
  const half = viewport().height / scale / 2;
  const y = Math.max(Math.min(position.y + event.deltaY / scale, framed.height - half), half);
  network.moveTo({ position: { x: position.x + event.deltaX / scale, y } });
}
