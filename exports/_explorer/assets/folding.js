// Keeps a large picture readable, by folding the least urgent rows of each card.

import { isPinned } from "./graph.js";
import { view } from "./view.js";
import { say } from "./words.js";

const READABLE_ROWS = 160;
const QUICK_ROWS = 2500;
const FEWEST_ROWS = 3;

/** Cuts every card to one length, and counts what is cut. */
export function fold(cards) {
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
