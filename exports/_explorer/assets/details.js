// What a click opens: a node's or an edge's history, each claim with its quote, file and line.

import { byId, dotted, element, fill, linkButton, muted } from "./dom.js";
import {
  edges,
  entriesOf,
  exists,
  holds,
  indexed,
  isItem,
  linked,
  nodes,
  otherEnd,
  quotesOf,
  standings,
  statusOf,
} from "./graph.js";
import { EDGE_TYPES, SYMMETRIC, badge, edgeIcon, nodeIcon } from "./looks.js";
import { change, view } from "./view.js";
import { say } from "./words.js";

const FIRST_ENTRIES = 40;
const WEB_ADDRESS = /^https?:\/\//i; // https://arxiv.org/abs/2505.11329, and never javascript:
const LED_BY_NAME = ["credibility", "risk", "advice"];
const ASIDES = ["figure", "point", "credibility"];

export function showDetails() {
  const node = nodes.get(view.selected);
  const same = node ? [] : edges.filter((edge) => edge.id === view.selected);
  const panel = byId("details");
  panel.hidden = !node && !same.length;
  fill(panel, node ? nodeDetails(node) : same.length > 0 && edgeDetails(same));
}

function nodeDetails(node) {
  const history = entriesOf(node.history);
  const saying = (...what) => history.filter(({ says }) => what.includes(says));
  const events = history.filter(({ says }) => !ASIDES.includes(says));
  const reasons = standings(node).flatMap(({ evidence }) => entriesOf(evidence));
  const aliases = (node.aliases ?? []).filter((alias) => ![node.label, node.title].includes(alias));
  const property = ([name, value]) => element("li", {}, muted(name), " ", value);
  return [
    heading(iconOf(node), node.label),
    node.title && node.title !== node.label && element("p", {}, node.title),
    muted(dotted(say(node.kind), ...aliases), "p"),
    !exists(node) && muted(say("notYet"), "p"),
    standings(node).map(standingLine),
    element("p", { class: "actions" }, outwardLink(node), focusButton(node)),
    part("why", byQuote(reasons), claims),
    part("caveats", isItem(node) ? linked(node, "concerns") : [], caveat),
    part("figures", byQuote(saying("figure")), figures),
    part("links", linksOf(node), (edge) => linkLine(edge, node)),
    part("points", byQuote(saying("point", "credibility")), points),
    part("history", byQuote(events).reverse(), claims),
    part("properties", node.properties ?? [], property),
  ];
}

/** One edge on the canvas stands for the same edge in every topic and period. */
function edgeDetails(same) {
  const [{ from, to, type }] = same;
  const quotes = quotesOf([...new Set(same.filter(holds).flatMap((edge) => edge.evidence))]);
  return [
    heading(edgeIcon(type), say(type)),
    element(
      "ul",
      {},
      [from, to].map((id) => element("li", { class: "name" }, nodeLink(nodes.get(id)))),
    ),
    !same.some(holds) && muted(say("notThatDay"), "p"),
    part("history", quotes.reverse(), (quote) => claims([{ says: type, quote }])),
  ];
}

function heading(icon, title) {
  const onclick = () => change({ selected: "" });
  const close = element("button", { class: "close", "aria-label": say("close"), onclick }, "✕");
  return element("div", { class: "name" }, icon, element("h2", {}, title), close);
}

function standingLine({ status, topic, flagged, waited, overruledBy }) {
  const waiting = flagged && status !== "anchored";
  const facts = dotted(topic, flagged && say("flagged", flagged), waiting && say("runs", waited));
  return element(
    "p",
    { class: "standing" },
    badge(status, say(status)),
    " ",
    muted(dotted(facts, overruledBy && say("overruled", ...overruledBy))),
  );
}

function outwardLink({ arxiv, url }) {
  const href = arxiv ? `https://arxiv.org/abs/${encodeURIComponent(arxiv)}` : url;
  if (!WEB_ADDRESS.test(href ?? "")) return null;
  const attributes = { href, target: "_blank", rel: "noopener noreferrer" };
  return element("a", attributes, arxiv ? `arXiv:${arxiv} ↗` : `${url} ↗`);
}

function focusButton(node) {
  return view.focus !== node.id && linkButton(say("focus"), () => change({ focus: node.id }));
}

/** A titled list. A long one shows its start, and the rest on request. */
function part(name, things, render) {
  if (!things.length) return null;
  const list = element("ul", { class: name }, things.slice(0, FIRST_ENTRIES).map(render));
  const left = things.length - FIRST_ENTRIES;
  if (left > 0)
    list.append(linkButton(say("showMore", left), () => fill(list, things.map(render))));
  return [element("h3", {}, say(name)), list];
}

/** Several claims can rest on one quote, which is then shown once. */
function byQuote(entries) {
  const groups = new Map();
  for (const each of entries) {
    const { path, day, line, text } = each.quote;
    const key = JSON.stringify([path, day, line, text]);
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()];
}

function claims(entries) {
  const [{ quote }] = entries;
  const said = entries.map(({ says, detail }, n) => [
    n > 0 && " · ",
    element("strong", {}, say(says)),
    " ",
    detail,
  ]);
  return element("li", {}, quote.day && element("time", {}, quote.day), said, quotation(quote));
}

function figures(entries) {
  const values = dotted(...entries.map(({ detail }) => detail));
  return element("li", {}, element("strong", {}, values), quotation(entries[0].quote));
}

/** Points are the brief's wording without its markup, from the entry that starts at that line. */
function points(entries) {
  return element("li", {}, sourced(entries.map(prose), entries[0].quote));
}

function prose({ says, detail }) {
  const lead = LED_BY_NAME.includes(says) && [element("strong", {}, say(says)), " "];
  return detail && element("p", { class: "prose" }, lead, detail);
}

const quotation = (quote) => sourced(element("blockquote", {}, quote.text), quote);

function sourced(words, { path, line }) {
  return element("figure", {}, words, element("figcaption", {}, `${path}:${line}`));
}

function caveat(claim) {
  const latest = byQuote(entriesOf(claim.history)).at(-1);
  const status = statusOf(claim);
  return element(
    "li",
    {},
    element("div", { class: "name" }, nodeLink(claim), badge(status, say(status))),
    latest && [latest.map(prose), quotation(latest[0].quote)],
  );
}

function linksOf(node) {
  const isCaveat = (edge) => edge.type === "concerns" && isItem(node);
  const listed = node.edges.filter((edge) => holds(edge) && !isCaveat(edge));
  const rank = ({ type }) =>
    EDGE_TYPES.includes(type) ? EDGE_TYPES.indexOf(type) : EDGE_TYPES.length;
  return [...indexed(listed).values()].sort((a, b) => rank(a) - rank(b));
}

function linkLine(edge, node) {
  const forwards = edge.from === node.id || SYMMETRIC.includes(edge.type);
  const type = linkButton(say(forwards ? edge.type : `← ${edge.type}`), () =>
    change({ selected: edge.id }),
  );
  type.classList.add("muted");
  return element(
    "li",
    { class: "name" },
    edgeIcon(edge.type),
    type,
    nodeLink(otherEnd(edge, node)),
  );
}

export const iconOf = (node) => nodeIcon(node.kind, statusOf(node));
const nodeLink = (node) => [
  iconOf(node),
  linkButton(node.label, () => change({ selected: node.id })),
];
