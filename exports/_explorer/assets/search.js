// Finds a node by any of its names, whatever the filters hide.

import { iconOf } from "./details.js";
import { byId, element, fill, muted } from "./dom.js";
import { isItem, nodes } from "./graph.js";
import { change } from "./view.js";
import { say } from "./words.js";

const MOST_MATCHES = 10;
// A section with the very name ranks between an item that starts with it and one that holds it.
const NO_ITEM_PENALTY = 1.5;
const NOT_A_LETTER = /[^\p{L}\p{N}]/gu; // the hyphen of Moss-Rank, so that mossrank finds it
const searchKey = (text) => text.normalize("NFKC").toLowerCase().replace(NOT_A_LETTER, "");

const searchBox = byId("search");
let spellings; // made at the first keystroke
let matches = [];
let active = 0;

export function startSearch() {
  searchBox.oninput = searchBox.onfocus = () => {
    matches = find(searchKey(searchBox.value));
    active = 0;
    listMatches(searchBox.value.trim() !== "");
  };
  searchBox.onblur = () => listMatches(false);
  searchBox.onkeydown = (event) => {
    // While an input method composes Chinese, Enter and the arrows belong to it.
    if (event.isComposing || !matches.length) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") choose(matches[active].node);
    if (!step) return;
    event.preventDefault();
    const listed = Math.min(matches.length, MOST_MATCHES);
    active = (active + step + listed) % listed;
    listMatches(true);
  };
}

function find(wanted) {
  if (!wanted) return [];
  spellings ??= [...nodes.values()].flatMap((node) =>
    [node.label, node.title, node.arxiv, node.doi, node.url, ...(node.aliases ?? [])]
      .filter(Boolean)
      .map((name) => ({ node, name, key: searchKey(name) })),
  );
  const distance = ({ node, key }) =>
    (key === wanted ? 0 : key.startsWith(wanted) ? 1 : 2) + (isItem(node) ? 0 : NO_ITEM_PENALTY);
  const found = spellings
    .filter(({ key }) => key.includes(wanted))
    .sort((a, b) => distance(a) - distance(b) || a.key.length - b.key.length);
  const best = new Map();
  for (const match of found) if (!best.has(match.node)) best.set(match.node, match);
  return [...best.values()];
}

function listMatches(open) {
  const left = matches.length - MOST_MATCHES;
  fill(
    byId("matches"),
    matches.slice(0, MOST_MATCHES).map(matchOption),
    left > 0 && muted(say("moreMatches", left), "li"),
    !matches.length && muted(say("noMatch"), "li"),
  );
  byId("matches").hidden = !open;
  searchBox.setAttribute("aria-expanded", open);
  searchBox.setAttribute("aria-activedescendant", open && matches.length ? `match-${active}` : "");
}

function matchOption({ node, name }, n) {
  const onmousedown = (event) => {
    event.preventDefault();
    choose(node);
  };
  return element(
    "li",
    { id: `match-${n}`, role: "option", "aria-selected": n === active, onmousedown },
    element("div", { class: "name" }, iconOf(node), node.label),
    name !== node.label && muted(name),
  );
}

function choose(node) {
  searchBox.value = "";
  matches = [];
  searchBox.blur();
  change({ selected: node.id });
}
