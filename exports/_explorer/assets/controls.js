// The header, the timeline and the notices.

import { byId, dotted, element, fill, linkButton, refill } from "./dom.js";
import { about, currentDay, nodes, runsSince, shownTopics } from "./graph.js";
import { showLegend } from "./legend.js";
import { change, toggle, view } from "./view.js";
import { language, say } from "./words.js";

const REPLAY_STEP_MS = 900;
const MOST_TICKS = 40;
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const hasRoomForLegend = matchMedia("(min-width: 1000px)"); // as in frame.css
const theme = () => view.theme || (prefersDark.matches ? "dark" : "light");
let replay = null;

export function startControls(onSystemTheme) {
  const slider = byId("slider");
  slider.max = Math.max(about.days.length - 1, 0);
  slider.disabled = byId("play").disabled = about.days.length < 2;
  if (about.days.length <= MOST_TICKS)
    fill(
      byId("ticks"),
      about.days.map((_, value) => element("option", { value })),
    );
  slider.oninput = () => goToDay(slider.valueAsNumber);
  byId("play").onclick = toggleReplay;
  byId("topic").onchange = ({ target }) => change({ topic: target.value, unfolded: [] });
  byId("runs").oninput = ({ target }) =>
    target.validity.valid && target.value && change({ runs: target.valueAsNumber });
  byId("language").onclick = () => change({ language: language() === "zh" ? "en" : "zh" });
  byId("theme").onclick = () => change({ theme: theme() === "dark" ? "light" : "dark" });
  hasRoomForLegend.onchange = () => (byId("legend").open = hasRoomForLegend.matches);
  hasRoomForLegend.onchange();
  prefersDark.onchange = onSystemTheme;
}

export function showControls() {
  document.documentElement.dataset.theme = theme();
  document.documentElement.lang = language();
  for (const each of document.querySelectorAll("[data-word]"))
    each.textContent = say(each.dataset.word);
  for (const each of document.querySelectorAll("[data-label]"))
    each.ariaLabel = say(each.dataset.label);
  byId("search").placeholder = say("search");
  byId("scope").textContent = about.scope ? say(...about.scope) : "";
  byId("runs").value = view.runs;
  byId("fit").ariaPressed = view.zoom === "whole";
  showTopics();
  showTimeline();
  showLegend();
}

export function showNotices({ folded, rows }) {
  const focused = nodes.get(view.focus);
  const deepen = (step) => () => change({ depth: view.depth + step });
  const notice = (...parts) => element("p", {}, parts);
  const action = (word, onclick) => {
    const button = linkButton(say(word), onclick);
    button.dataset.key = word;
    return button;
  };
  refill(
    byId("notices"),
    focused &&
      notice(
        say("around", focused.label, view.depth),
        view.depth > 1 && action("narrower", deepen(-1)),
        action("wider", deepen(1)),
        action("showAll", () => change({ focus: "" })),
      ),
    (folded.rows > 0 || view.unfolded.length > 0) &&
      notice(
        say("folded", folded.rows, folded.cards),
        folded.rows > 0 && folded.canUnfold && action("unfold", () => toggle("unfolded", "*")),
        view.unfolded.length > 0 && action("foldAgain", () => change({ unfolded: [] })),
      ),
  );
  byId("nothing").hidden = rows.size > 0;
  byId("nothing").textContent = say("nothing");
}

function showTopics() {
  const topics = Object.keys(about.runs).sort();
  const choices = topics.map((topic) => element("option", { value: topic }, topic));
  fill(
    byId("topic"),
    topics.length !== 1 && element("option", { value: "" }, say("allTopics")),
    choices,
  );
  byId("topic").value = view.topic || (topics.length === 1 ? topics[0] : "");
  document.title = dotted("briefgraph", byId("topic").value);
}

function showTimeline() {
  byId("slider").value = about.days.findLastIndex((day) => day <= currentDay());
  byId("slider").ariaValueText = byId("day").textContent = currentDay();
  byId("run-count").textContent = say(
    "runs",
    shownTopics().reduce((sum, topic) => sum + runsSince(topic, ""), 0),
  );
}

function goToDay(index) {
  change({ day: index < about.days.length - 1 ? about.days[index] : "" });
}

function toggleReplay() {
  const step = () => {
    goToDay(byId("slider").valueAsNumber + 1);
    if (!view.day) toggleReplay();
  };
  if (!replay && !view.day) goToDay(0);
  clearInterval(replay);
  replay = replay ? null : setInterval(step, REPLAY_STEP_MS);
  byId("play").textContent = replay ? "❚❚" : "▶";
}
