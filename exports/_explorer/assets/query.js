// The query box of `briefgraph serve`. It speaks the SPARQL 1.1 Protocol to the page's own server.

import { byId, element, fill, muted } from "./dom.js";
import { say } from "./words.js";

export function startQueryBox(endpoint) {
  const form = byId("query-form");
  byId("ask").hidden = false;
  byId("ask").onclick = () => byId("query").showModal();
  byId("query-close").onclick = () => byId("query").close();
  form.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    fill(byId("query-result"), muted(say("running")));
    fill(byId("query-result"), await answer(endpoint, byId("query-text").value).catch(failure));
  };
}

async function answer(endpoint, query) {
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { Accept: "application/sparql-results+json, text/turtle;q=0.9" },
    body: new URLSearchParams({ query }),
  });
  if (!response.ok) throw new Error((await response.text()) || response.statusText);
  if (!response.headers.get("Content-Type").includes("json"))
    return element("pre", {}, await response.text());
  const { head, results, boolean } = await response.json();
  if (!results) return element("pre", {}, String(boolean));
  return [muted(say("rows", results.bindings.length)), resultTable(head.vars, results.bindings)];
}

function resultTable(variables, bindings) {
  const line = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, cell)),
    );
  const lines = bindings.map((binding) =>
    line(
      "td",
      variables.map((name) => binding[name]?.value),
    ),
  );
  return element(
    "table",
    {},
    element("thead", {}, line("th", variables)),
    element("tbody", {}, lines),
  );
}

const failure = (error) => element("pre", { role: "alert" }, error.message);
