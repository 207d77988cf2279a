// Packs cards of a known size into a picture, by setting each one's x and y.

const GAP = 14;
const MOST_STRETCH = 260;
// The widths to try, as shares of the ideal one.
const TRIAL_WIDTHS = Array.from({ length: 24 }, (_, n) => 0.8 + 0.03 * n);
// The order of the sections is worth a slightly worse picture.
const IN_ORDER_BONUS = 1.06;
const SIZES = [(card) => card.height, (card) => card.width, (card) => card.width * card.height];

export const widest = (boxes) => boxes.reduce((width, box) => Math.max(width, box.width), 0);

/** Tries a few widths and orders, and keeps the packing that is largest and has fewest holes. */
export function packWhole(cards, viewport) {
  const area = cards.reduce((sum, card) => sum + (card.width + GAP) * (card.height + GAP), 0);
  const ideal = Math.sqrt((area * viewport.width) / viewport.height);
  const largeFirst = (size) => cards.toSorted((a, b) => b.urgent - a.urgent || size(b) - size(a));
  const orders = [cards, ...SIZES.map(largeFirst)];
  const trials = TRIAL_WIDTHS.map((share) => ideal * share)
    .map((limit) => Math.max(limit, widest(cards) + GAP))
    .flatMap((limit) => orders.map((order) => ({ order, limit })))
    .map(({ order, limit }) => {
      const { width, height } = pack(order, limit);
      const zoom = Math.min(viewport.width / width, viewport.height / height);
      const density = area / ((width + GAP) * (height + GAP));
      const merit = zoom * density * (order === cards ? IN_ORDER_BONUS : 1);
      return { order, limit, zoom, density, merit };
    });
  const { order, limit, zoom, density } = trials.reduce((a, b) => (b.merit > a.merit ? b : a));
  return { ...pack(order, limit), zoom, density };
}

/** Packs in order, into a strip of this width that runs on downwards. */
export function packStrip(cards, room) {
  const width = Math.max(room, widest(cards));
  return { width, height: pack(cards, width + GAP).height };
}

/** Enlarges the cards, but not what they hold, so that they tile a picture of the size `full`. */
export function tile(cards, packed, full) {
  for (const [start, length] of [
    ["x", "width"],
    ["y", "height"],
  ]) {
    const factor = (full[length] + GAP) / (packed[length] + GAP);
    for (const card of cards) {
      card[start] *= factor;
      card[length] = (card[length] + GAP) * factor - GAP;
    }
  }
  for (const card of cards) stretch(card, cards, full);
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
