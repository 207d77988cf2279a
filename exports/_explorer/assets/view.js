// What the reader has chosen to see. The address holds all of it, so a link shares the view.

const DEFAULTS = {
  topic: "",
  day: "", // the latest
  runs: 3,
  focus: "",
  depth: 2,
  selected: "",
  hidden: [], // kinds, statuses, edge types, and "doubted" for the stars
  layers: [],
  unfolded: [], // cards, or "*" for as many nodes as stay quick
  zoom: "", // "whole", even where that is too small to read
  language: "",
  theme: "",
};

export const view = fromAddress();
export const isShown = (name) => !view.hidden.includes(name);
let viewListener = () => {};

export function onViewChange(listener) {
  viewListener = listener;
  addEventListener("hashchange", () => change(fromAddress()));
}

export function change(choices) {
  const changed = Object.keys(choices).filter((key) => `${choices[key]}` !== `${view[key]}`);
  Object.assign(view, choices);
  history.replaceState(null, "", `#${toAddress()}`);
  if (changed.length) viewListener(changed);
}

export function toggle(key, value) {
  const others = view[key].filter((each) => each !== value);
  change({ [key]: others.length < view[key].length ? others : [...others, value] });
}

function fromAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const read = (key, fallback) => {
    if (Array.isArray(fallback)) return address.getAll(key);
    if (typeof fallback === "string") return address.get(key) ?? fallback;
    const number = Number.parseInt(address.get(key));
    return number >= 1 ? number : fallback;
  };
  return Object.fromEntries(
    Object.entries(DEFAULTS).map(([key, value]) => [key, read(key, value)]),
  );
}

function toAddress() {
  const address = new URLSearchParams();
  for (const [key, value] of Object.entries(view)) {
    if (`${value}` !== `${DEFAULTS[key]}`)
      for (const each of [value].flat()) address.append(key, each);
  }
  return address;
}
