// The legend, whose entries are also the filters and the switches of the layers.

import { byId, element, refill } from "./dom.js";
import { hasLayer } from "./graph.js";
import { EDGE_TYPES, ITEM_KINDS, LAYERS, STATUSES, edgeIcon, nodeIcon } from "./looks.js";
import { isShown, toggle } from "./view.js";
import { say } from "./words.js";

export function showLegend() {
  const statuses = STATUSES.map((status) => filterSwitch(status, nodeIcon("paper", status)));
  const star = filterSwitch("doubted", nodeIcon("contradiction", "open"));
  const kinds = [...ITEM_KINDS, "section"].map((kind) => filterSwitch(kind, nodeIcon(kind)));
  const types = EDGE_TYPES.map((type) => filterSwitch(type, edgeIcon(type)));
  refill(
    byId("switches"),
    switchGroup("statuses", [statuses, star]),
    switchGroup("kinds", kinds),
    switchGroup("edges", types),
    switchGroup("layers", LAYERS.map(layerSwitch)),
  );
}

function switchGroup(name, switches) {
  const attributes = { class: name, role: "group", "aria-label": say(name) };
  return element("div", attributes, element("b", {}, say(name)), switches);
}

function filterSwitch(name, icon) {
  return legendSwitch("hidden", name, isShown(name), [icon, say(name)]);
}

function layerSwitch(layer) {
  const icon =
    layer === "isolated"
      ? nodeIcon("paper", "none")
      : nodeIcon(layer, layer === "contradiction" ? "open" : "structure");
  return legendSwitch("layers", layer, hasLayer(layer), [icon, say(`card-${layer}`)]);
}

function legendSwitch(list, name, on, face) {
  const attributes = { "aria-pressed": on, "data-key": name, onclick: () => toggle(list, name) };
  return element("button", attributes, face);
}
