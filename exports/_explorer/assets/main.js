// Starts the page, and redraws what a change of view affects.

import { markSelectedWaiter, showBacklog } from "./backlog.js";
import { network, reveal } from "./camera.js";
import { drawScene, middleOf, scene, showSelection } from "./canvas.js";
import { showControls, showNotices, startControls } from "./controls.js";
import { showDetails } from "./details.js";
import { byId } from "./dom.js";
import { about, nodes } from "./graph.js";
import { forgetColours } from "./paint.js";
import { startQueryBox } from "./query.js";
import { composeScene } from "./scene.js";
import { startSearch } from "./search.js";
import { change, onViewChange, view } from "./view.js";

const RESIZE_PAUSE_MS = 150;
const PHONE_WIDTH = 800; // as in frame.css
let opener = null; // where the keyboard returns when the details close
let pinned = ""; // a selection that is drawn only because it is selected

/** The selected node's row, or that at the start of the selected edge. */
function selectedRow() {
  const edge = scene.links.find(({ id }) => id === view.selected);
  return scene.rows.get(edge?.from ?? view.selected);
}

function showEverything() {
  showControls();
  forgetColours();
  showBacklog();
  showDetails();
  showPicture();
}

function showPicture() {
  const next = composeScene();
  showNotices(next);
  drawScene(next);
  if (!view.zoom) reveal(selectedRow());
}

function showNewSelection() {
  markSelectedWaiter();
  const details = byId("details");
  if (!details.contains(document.activeElement)) opener = document.activeElement;
  showDetails();
  details.scrollTop = 0;
  (details.hidden ? opener : details)?.focus({ preventScroll: true });
  const missing = nodes.has(view.selected) && !scene.rows.has(view.selected);
  if (missing || pinned) {
    pinned = missing ? view.selected : "";
    showPicture();
  } else {
    showSelection();
    reveal(selectedRow());
  }
}

function onKey(event) {
  const typing = event.target.matches("input, textarea, select");
  if (event.key === "/" && !typing) {
    event.preventDefault();
    byId("search").focus();
  }
  if (event.key === "Escape" && !byId("query").open) change({ selected: "" });
}

function onStageResize(redraw) {
  let [timer, width] = [null, innerWidth];
  addEventListener("resize", () => {
    // A phone's address bar changes the height at every scroll.
    if (innerWidth === width && innerWidth <= PHONE_WIDTH) return;
    width = innerWidth;
    // At once too: vis-network zooms with the window, and a screenshot or a print does not wait.
    if (timer === null) redraw();
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      redraw();
    }, RESIZE_PAUSE_MS);
  });
}

startControls(showEverything);
startSearch();
if (about.endpoint) startQueryBox(about.endpoint);
byId("fit").onclick = () => change({ zoom: view.zoom ? "" : "whole" });
addEventListener("keydown", onKey);
onStageResize(showPicture);
onViewChange((changed) => {
  if (changed.join() === "selected") return showNewSelection();
  showEverything();
  // A card that was just unfolded or switched on may lie far down.
  const opened = ["unfolded", "layers"].includes(changed.join()) && view[changed[0]].at(-1);
  reveal(scene.cards.find((card) => card.id === opened)?.rows[0]);
});
showEverything();

// For the console, tests and benchmarks.
window.explorer = { network, middleOf, scene: () => scene };
