// Draws cards, nodes and labels on vis-network's canvas.

import { LABEL_OFFSET, PADDING, ROW } from "./layout.js";
import { FONTS, SHAPES, isHollow } from "./looks.js";

const PATHS = Object.fromEntries(Object.entries(SHAPES).map(([kind, d]) => [kind, new Path2D(d)]));
const palette = new Map();

export const forgetColours = () => palette.clear();

export function colourOf(name) {
  if (!palette.has(name)) {
    palette.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
  }
  return palette.get(name);
}

export function paintCard(ctx, card) {
  ctx.save();
  ctx.beginPath();
  ctx.roundRect(card.x, card.y, card.width, card.height, 10);
  ctx.fillStyle = colourOf("card");
  ctx.strokeStyle = colourOf("line");
  ctx.lineWidth = 1;
  ctx.setLineDash(card.hub ? [] : [4, 3]);
  if (card.hub) ctx.fill();
  else ctx.strokeStyle = colourOf("none");
  ctx.stroke();
  ctx.restore();
}

export function paintHeading(ctx, card) {
  ctx.save();
  const look = {
    font: FONTS.heading,
    ink: card.hub ? "ink" : "muted",
    halo: card.hub ? "card" : "page",
  };
  paintText(ctx, card.text, card.x + PADDING, card.y + 18, look);
  ctx.restore();
}

/** The left edge and the width of a row with its label. */
export function extentOf({ x, side, width }) {
  return { left: side > 0 ? x - 10 : x - width, width: width + 10 };
}

export function paintRow(ctx, row, { selected, faded, legible }) {
  ctx.save();
  ctx.globalAlpha = faded ? 0.3 : 1;
  if (row.urgent || selected) paintPill(ctx, row, selected);
  if (legible) paintLabel(ctx, row);
  ctx.translate(row.x, row.y);
  ctx.strokeStyle = colourOf(row.status);
  ctx.fillStyle = colourOf(isHollow(row.status) ? "card" : row.status);
  ctx.lineWidth = 1.8;
  ctx.lineJoin = "round";
  ctx.fill(PATHS[row.kind]);
  if (isHollow(row.status)) ctx.stroke(PATHS[row.kind]);
  ctx.restore();
}

/** The mark in the middle of a contradiction. */
export function paintCross(ctx, { x, y }) {
  ctx.save();
  ctx.translate(x, y);
  ctx.fillStyle = colourOf("contradicts");
  ctx.beginPath();
  ctx.arc(0, 0, 8, 0, 2 * Math.PI);
  ctx.fill();
  ctx.strokeStyle = colourOf("card");
  ctx.lineWidth = 2;
  ctx.stroke(new Path2D("M-3.5-3.5l7 7m0-7-7 7"));
  ctx.restore();
}

function paintPill(ctx, row, selected) {
  const { left, width } = extentOf(row);
  ctx.beginPath();
  ctx.roundRect(left, row.y - ROW / 2 + 1, width, ROW - 2, ROW / 2);
  ctx.fillStyle = colourOf(row.urgent ? `${row.status}-wash` : "card");
  ctx.fill();
  ctx.strokeStyle = colourOf("ink");
  ctx.lineWidth = 1.5;
  if (selected) ctx.stroke();
}

function paintLabel(ctx, row) {
  paintText(ctx, row.text, row.x + row.side * LABEL_OFFSET, row.y, {
    font: row.urgent ? FONTS.strong : FONTS.label,
    ink: { fold: "accent", section: "muted" }[row.kind] ?? "ink",
    halo: !row.urgent && (row.card.hub ? "card" : "page"),
    align: row.side > 0 ? "left" : "right",
  });
  if (!row.doubted) return;
  ctx.save();
  ctx.translate(row.x + row.side * (row.width - 13), row.y);
  ctx.scale(0.8, 0.8);
  ctx.fillStyle = colourOf("contradicts");
  ctx.fill(PATHS.contradiction);
  ctx.restore();
}

function paintText(ctx, text, x, y, { font, ink, halo, align = "left" }) {
  Object.assign(ctx, { font, textAlign: align, textBaseline: "middle", lineJoin: "round" });
  if (halo) {
    // Keeps an edge that passes behind the text from striking it out.
    ctx.strokeStyle = colourOf(halo);
    ctx.lineWidth = 5;
    ctx.strokeText(text, x, y + 0.5);
  }
  ctx.fillStyle = colourOf(ink);
  ctx.fillText(text, x, y + 0.5);
}
