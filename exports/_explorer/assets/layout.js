// Gives every node its place before anything is drawn, with no physics.
// A card is a fan of rows round its section. Rows are measured, so labels cannot overlap.

import { rowsOf } from "./cards.js";
import { FONTS, clip, textWidth } from "./looks.js";
import { packStrip, packWhole, tile, widest } from "./packing.js";

export const READABLE_ZOOM = 0.66;
export const OPENING_ZOOM = 0.85;
const CLOSEST_ZOOM = 1.15;
// A small graph spends its spare room on air between the nodes, not on huge letters.
const SPREADS = [2.4, 2.2, 2, 1.8, 1.6, 1.4, 1.2];
const MOST_ENLARGEMENT = 1.6;
const AIRY_SPREAD = 1.3;
// What a spread must leave of the zoom and the density.
const LEAST_SPREAD_ZOOM = 0.95;
const LEAST_DENSITY = 0.8;

export const ROW = 22;
export const LABEL_OFFSET = 13;
export const PADDING = 12;
const HEADING = 32;
const SPOKE = 44;
const MOST_SPOKE_GROWTH = 40;
const LONGEST_LABEL = 190;
const LONGEST_CLAIM = 310;
const LONGEST_HEADING = 260;
const LONGEST_COLUMN = 12;
const MOST_ON_ONE_SIDE = 5;

/**
 * Sets x, y, width and height on each card, and x, y, side, text and width on each row.
 * Gives the picture's size and the zoom at which to show it: whole, if that can be read or is
 * wanted, and otherwise as a strip of the viewport's width.
 */
export function layOut(cards, viewport, wholeWanted) {
  for (const card of cards) card.rows.forEach(measure);
  const whole = arrangeWhole(cards, viewport);
  const picture =
    wholeWanted || whole.zoom >= READABLE_ZOOM ? whole : arrangeStrip(cards, viewport);
  tile(cards, picture.packed, picture);
  for (const card of cards) {
    card.text = clip(card.title, FONTS.heading, card.width - 2 * PADDING);
    const centring = card.hub || picture.spread > 1 ? 0.5 : 0;
    for (const row of rowsOf(card)) {
      row.x += card.x + centring * (card.width - card.body.width);
      row.y += card.y + centring * (card.height - card.body.height);
      row.card = card;
    }
  }
  return picture;
}

function arrangeWhole(cards, viewport) {
  const packAt = (spread) => {
    for (const card of cards) shapeCard(card, spread, Infinity);
    return packWhole(cards, viewport);
  };
  const tightest = packAt(1);
  const fits = (spread) => {
    const { zoom, density } = packAt(spread);
    return zoom >= LEAST_SPREAD_ZOOM && density >= Math.min(tightest.density, LEAST_DENSITY);
  };
  const spread = (tightest.zoom > 1 && SPREADS.find(fits)) || 1;
  const packed = packAt(spread);
  const zoom = Math.min(packed.zoom, CLOSEST_ZOOM);
  const full = (length) => Math.min(viewport[length] / zoom, packed[length] * MOST_ENLARGEMENT);
  return { packed, width: full("width"), height: full("height"), zoom, spread };
}

function arrangeStrip(cards, viewport) {
  const room = viewport.width / OPENING_ZOOM;
  for (const card of cards) shapeCard(card, 1, room);
  const packed = packStrip(cards, room);
  return { packed, ...packed, zoom: viewport.width / packed.width, spread: 1, isStrip: true };
}

function measure(row) {
  const font = row.urgent ? FONTS.strong : FONTS.label;
  row.text = clip(row.label, font, row.kind === "contradiction" ? LONGEST_CLAIM : LONGEST_LABEL);
  row.width = LABEL_OFFSET + textWidth(row.text, font) + (row.doubted ? 24 : 8);
}

function shapeCard(card, spread, room) {
  const shape = card.hub ? shapeFan : shapeColumns;
  const count = card.rows.length;
  const sides = count > MOST_ON_ONE_SIDE || (spread > AIRY_SPREAD && count > 1) ? 2 : 1;
  let columns = card.hub ? sides : Math.ceil(Math.sqrt(count / LONGEST_COLUMN));
  card.body = shape(card, columns, spread);
  while (card.body.width > room && columns > 1) card.body = shape(card, --columns, spread);
  const heading = Math.min(textWidth(card.title, FONTS.heading), LONGEST_HEADING);
  card.width = Math.max(card.body.width, heading + 2 * PADDING + 1);
  card.height = card.body.height;
}

/** Labels point away from the hub, so no spoke crosses one. The most urgent rows go left. */
function shapeFan({ hub, rows, emptyNote = "" }, sides, spread) {
  const outside = rows.filter((row) => row.status !== "anchored").length;
  // With room to spare, what is not anchored faces what is.
  const facing = spread > AIRY_SPREAD && outside > 0 && outside < rows.length;
  const split = sides === 1 ? 0 : facing ? outside : Math.ceil(rows.length / 2);
  const [left, right] = [rows.slice(0, split), rows.slice(split)];
  const count = Math.max(left.length, right.length, 1);
  const spoke = (SPOKE + Math.min(count, MOST_SPOKE_GROWTH)) * spread;
  const x = PADDING + (left.length ? widest(left) + spoke - 6 : 8);
  const y = HEADING + (count * ROW * spread) / 2;
  const text = rows.length ? "" : emptyNote;
  const width = text ? LABEL_OFFSET + textWidth(text, FONTS.label) + 8 : 10;
  Object.assign(hub, { x, y, side: 1, width, text });
  stack(left, { x: x - spoke, y, side: -1, pitch: ROW * spread });
  stack(right, { x: x + spoke, y, side: 1, pitch: ROW * spread });
  const reach = Math.max(spoke + widest(right), width);
  return { width: x + reach + PADDING - 6, height: heightOf(count, ROW * spread) };
}

function shapeColumns({ rows }, columns, spread) {
  const [count, pitch] = [Math.ceil(rows.length / columns), ROW * Math.sqrt(spread)];
  const gutter = 24 * (spread - 1); // where the edges within a column swing out
  let x = PADDING + 8 + gutter;
  for (let start = 0; start < rows.length; start += count) {
    const column = rows.slice(start, start + count);
    stack(column, { x, y: HEADING + (column.length * pitch) / 2, side: 1, pitch });
    x += widest(column) + 16 + gutter;
  }
  return { width: x - 10 - gutter, height: heightOf(count, pitch) };
}

const heightOf = (rows, pitch) => HEADING + rows * pitch + PADDING - 3;

/** A column of rows whose middle is at `y`. */
function stack(rows, { x, y, side, pitch }) {
  rows.forEach((row, n) =>
    Object.assign(row, { x, side, y: y + (n - (rows.length - 1) / 2) * pitch }),
  );
}
