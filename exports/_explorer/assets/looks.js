// How each kind, status and edge type looks. The canvas and the legend both draw from here.

import { element, svgElement } from "./dom.js";

const FAMILY = getComputedStyle(document.body).fontFamily;
export const FONTS = {
  label: `13px ${FAMILY}`,
  strong: `bold 13px ${FAMILY}`,
  heading: `bold 13.5px ${FAMILY}`,
};

export const ITEM_KINDS = ["paper", "system", "release", "report"];
export const LAYERS = ["contradiction", "run", "source", "isolated"];
export const SHAPES = {
  paper: "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0z",
  system: "M-5-5h10v10h-10z",
  release: "M0-6.5 6.5 0 0 6.5-6.5 0z",
  report: "M0-6 6.2 5h-12.4z",
  section: "M-8 0-4-7h8L8 0 4 7h-8z",
  contradiction: "M0-7 1.9-2.4 6.8-2.1 3 1.1 4.2 5.9 0 3.2-4.2 5.9-3 1.1-6.8-2.1-1.9-2.4z",
  run: "M-6-5h7L6 0 1 5h-7z",
  source: "M-4.5-6h5l4 4v8h-9z",
  resource: "M-3-3.5h6a3.5 3.5 0 0 1 0 7h-6a3.5 3.5 0 0 1 0-7z",
  fold: "M-5-1h4v-4h2v4h4v2h-4v4h-2v-4h-4z",
};

// Most urgent first. Hollow and filled tell apart what colour alone might not.
export const STATUSES = [
  "disputed",
  "stuck",
  "waiting",
  "unflagged",
  "anchored",
  "dismissed",
  "none",
];
export const isHollow = (status) => ["waiting", "unflagged", "dismissed"].includes(status);

// `bend` differs for every type, so that two edges between one pair both show.
const EDGE_LOOKS = {
  "anchored-in": { width: 1.4, bend: 0 },
  "proposed-for": { width: 1.4, bend: 0.06, dashes: [5, 4] },
  "claimed-in": { width: 1.8, bend: 0.2, dashes: [2, 4], colour: "disputed" },
  complements: { width: 2.2, bend: 0.14 },
  "adjacent-to": { width: 1.6, bend: 0.22, dashes: [1, 4] },
  "differs-from": { width: 1.8, bend: 0.3, dashes: [9, 4, 1, 4] },
  contradicts: { width: 3.6, bend: 0.38, crossed: true },
  "release-of": { width: 1, bend: 0.02, colour: "other", arrow: true },
};
export const SYMMETRIC = ["complements", "adjacent-to", "differs-from", "contradicts"];
export const EDGE_TYPES = Object.keys(EDGE_LOOKS);

export function edgeLook(type) {
  if (EDGE_TYPES.includes(type)) return { colour: type, ...EDGE_LOOKS[type] };
  return { width: 1, bend: 0.18, colour: "other", arrow: true };
}

export const badge = (status, text) => element("span", { class: `badge ${status}` }, text);

export function nodeIcon(kind, status = "structure") {
  const colour = `var(--${status})`;
  const paint = { fill: isHollow(status) ? "none" : colour, stroke: colour, "stroke-width": 1.6 };
  return icon("-7 -7 14 14", 13, svgElement("path", { d: SHAPES[kind], ...paint }));
}

export function edgeIcon(type) {
  const { colour, width, dashes = [], crossed } = edgeLook(type);
  const line = svgElement("path", {
    d: crossed ? "M0 7h24M8 2l8 10M16 2 8 12" : "M0 7h24",
    stroke: `var(--${colour})`,
    "stroke-width": Math.min(width + 0.4, 2.8),
    "stroke-dasharray": dashes.join(" "),
    "stroke-linecap": "round",
  });
  return icon("0 0 24 14", 24, line);
}

function icon(viewBox, width, path) {
  return svgElement("svg", { viewBox, width, height: 13, "aria-hidden": true }, path);
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

export function clip(text, font, width) {
  const whole = textWidth(text, font);
  if (whole <= width) return text;
  const letters = [...text];
  letters.length = Math.min(letters.length, Math.ceil((letters.length * width) / whole) + 4);
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, font) > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}
