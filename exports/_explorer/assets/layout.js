// Gives every node its place before anything is drawn, with no physics.
// A card is a fan of rows round its section. Rows are measured, so labels cannot overlap.

import { FONTS, clip, textWidth } from "./looks.js";

export const READABLE_ZOOM = 0.66;
export const OPENING_ZOOM = 0.85;
const CLOSEST_ZOOM = 1.35;
export const ROW = 22;
export const LABEL_OFFSET = 13;
export const PADDING = 12;
const HEADING = 32;
const GAP = 14;
const MOST_STRETCH = 240;
const SPOKE = 40;
const LONGEST_LABEL = 190;
const LONGEST_CLAIM = 310;
const ONE_SIDED = 5;
const LONGEST_COLUMN = 12;

/**
 * Sets x, y, width and height on each card, and x, y, side, text and width on each row.
 * Gives the picture's width and height, and the zoom at which to show it: whole if that can be
 * read or is wanted, and otherwise as a strip of the viewport's width that runs on downwards.
 */
export function layOut(cards, viewport, wholeWanted) {
  for (const card of cards) shapeCard(card, Infinity);
  let size = packWhole(cards, viewport);
  if (size.zoom < READABLE_ZOOM && !wholeWanted) size = packStrip(cards, viewport);
  for (const card of cards) {
    const { width, height } = card;
    stretch(card, cards, size);
    card.text = clip(card.title, FONTS.heading, card.width - 2 * PADDING);
    for (const row of rowsOf(card)) {
      row.x += card.x + (card.hub ? (card.width - width) / 2 : 0);
      row.y += card.y + (card.hub ? (card.height - height) / 2 : 0);
      row.card = card;
    }
  }
  return size;
}

export const rowsOf = (card) => (card.hub ? [card.hub, ...card.rows] : card.rows);

function shapeCard(card, room) {
  for (const row of card.rows) {
    const font = row.urgent ? FONTS.strong : FONTS.label;
    row.text = clip(row.label, font, row.kind === "contradiction" ? LONGEST_CLAIM : LONGEST_LABEL);
    row.width = LABEL_OFFSET + textWidth(row.text, font) + (row.doubted ? 24 : 8);
  }
  const shape = card.hub ? shapeFan : shapeColumns;
  const count = card.rows.length;
  let columns = card.hub ? 1 + (count > ONE_SIDED) : Math.ceil(Math.sqrt(count / LONGEST_COLUMN));
  let body = shape(card, columns);
  while (body.width > room && columns > 1) body = shape(card, --columns);
  const heading = Math.min(textWidth(card.title, FONTS.heading), 260) + 2 * PADDING + 1;
  card.width = Math.max(body.width, heading);
  card.height = HEADING + body.rows * ROW + PADDING - 3;
}

function shapeFan({ hub, rows }, sides) {
  const half = Math.ceil(rows.length / sides);
  const [first, second] = [rows.slice(0, half), rows.slice(half)];
  // Labels point away from the hub, so no spoke crosses one.
  const [left, right] = second.length ? [first, second] : [[], first];
  const height = Math.max(half, 1);
  const spoke = SPOKE + Math.min(height, 40);
  const x = PADDING + (left.length ? widest(left) + spoke - 6 : 8);
  Object.assign(hub, { x, y: HEADING + (height * ROW) / 2, side: 1, width: 10, text: "" });
  stack(left, x - spoke, -1, (height - left.length) / 2);
  stack(right, x + spoke, 1, (height - right.length) / 2);
  return { width: x + spoke + widest(right) + PADDING - 6, rows: height };
}

function shapeColumns({ rows }, columns) {
  const height = Math.ceil(rows.length / columns);
  let x = PADDING + 8;
  for (let start = 0; start < rows.length; start += height) {
    const column = rows.slice(start, start + height);
    stack(column, x, 1, 0);
    x += widest(column) + 16;
  }
  return { width: x - 10, rows: height };
}

const widest = (rows) => rows.reduce((width, row) => Math.max(width, row.width), 0);

function stack(rows, x, side, firstRow) {
  rows.forEach((row, n) =>
    Object.assign(row, { x, side, y: HEADING + (firstRow + n + 0.5) * ROW }),
  );
}

/** Tries a few widths, and keeps the packing that can be shown largest. */
function packWhole(cards, viewport) {
  const area = cards.reduce((sum, card) => sum + (card.width + GAP) * (card.height + GAP), 0);
  const ideal = Math.sqrt((area * viewport.width) / viewport.height);
  const least = widest(cards) + GAP;
  const trials = Array.from({ length: 16 }, (_, n) => {
    const limit = Math.max(least, ideal * (0.9 + 0.03 * n));
    const { width, height } = pack(cards, limit);
    return { limit, zoom: Math.min(viewport.width / width, viewport.height / height) };
  });
  const best = trials.reduce((a, b) => (b.zoom > a.zoom ? b : a));
  return { ...pack(cards, best.limit), zoom: Math.min(best.zoom, CLOSEST_ZOOM) };
}

function packStrip(cards, viewport) {
  const room = viewport.width / OPENING_ZOOM;
  for (const card of cards) shapeCard(card, room);
  const { width, height } = pack(cards, Math.max(room, widest(cards)) + GAP);
  return {
    width: Math.max(width, room),
    height,
    zoom: viewport.width / Math.max(width, room),
    isStrip: true,
  };
}

/** Grows a card into the holes to its right and below it. */
function stretch(card, cards, size) {
  const room = (start, length, across, breadth) => {
    const inTheWay = (other) =>
      other[start] > card[start] &&
      other[across] < card[across] + card[breadth] + GAP - 1 &&
      card[across] < other[across] + other[breadth] + GAP - 1;
    const ends = cards.filter(inTheWay).map((other) => other[start] - GAP);
    return Math.min(size[length], ...ends) - card[start] - card[length];
  };
  const slack = room("x", "width", "y", "height");
  if (slack < MOST_STRETCH) card.width += slack;
  const below = room("y", "height", "x", "width");
  if (below < MOST_STRETCH / 2) card.height += below;
}

/** Skyline packing: each card in turn takes the highest free place. */
function pack(cards, limit) {
  let skyline = [{ from: 0, to: limit, y: 0 }];
  const size = { width: 1, height: 1 };
  for (const card of cards) {
    const span = card.width + GAP;
    const beneath = (x) => skyline.filter(({ from, to }) => from < x + span && to > x);
    const { x, y } = skyline
      .filter(({ from }) => from === 0 || from + span <= limit)
      .map(({ from }) => ({ x: from, y: Math.max(...beneath(from).map((ledge) => ledge.y)) }))
      .reduce((best, place) => (place.y < best.y ? place : best));
    Object.assign(card, { x, y });
    skyline = [
      ...skyline.filter(({ from }) => from < x),
      { from: x, to: x + span, y: y + card.height + GAP },
      ...skyline
        .filter(({ to }) => to > x + span)
        .map((ledge) => ({ ...ledge, from: Math.max(ledge.from, x + span) })),
    ];
    size.width = Math.max(size.width, x + card.width);
    size.height = Math.max(size.height, y + card.height);
  }
  return size;
}
