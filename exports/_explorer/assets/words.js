// Every word on the page, in English and Chinese.

import { view } from "./view.js";

const number = (n) => n.toLocaleString("en");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

const WORDS = {
  otherLanguage: ["中文", "EN"],
  topic: ["Topic", "主题"],
  allTopics: ["All topics", "全部主题"],
  search: ["Search names and arXiv IDs  ( / )", "搜索名称或 arXiv ID（/）"],
  matches: ["Matches", "搜索结果"],
  noMatch: ["Nothing has that name.", "没有这个名称。"],
  moreMatches: [(n) => `and ${number(n)} more: keep typing`, (n) => `另有 ${n} 项，请继续输入`],
  theme: ["Light or dark", "浅色或深色"],
  close: ["Close", "关闭"],
  showMore: [(n) => `Show more (${number(n)} left)`, (n) => `显示更多（还有 ${n} 项）`],

  headline: [
    (n) => (n ? `${count(n, "item")} ${n === 1 ? "is" : "are"} stuck` : "Nothing is stuck"),
    (n) => (n ? `${n} 项滞留` : "没有滞留项"),
  ],
  ruleBefore: ["NET-new, unanchored after", "NET-new 且经过"],
  ruleAfter: ["runs", "轮仍未锚入"],
  runs: [(n) => count(n, "run"), (n) => `${n} 轮`],
  unproposed: ["no section proposed", "未建议章节"],
  silent: [(n) => `silent for ${count(n, "day")}`, (n) => `${n} 天未再提及`],
  recent: [(n) => `${number(n)} more, waiting for fewer runs`, (n) => `另有 ${n} 项，等待轮数较少`],
  partial: ["Only among the items on this page.", "仅限本页中的条目。"],
  tooFewRuns: [
    (n) => `Too early to say: ${count(n, "run")} so far.`,
    (n) => `至今只有 ${n} 轮，尚无法判断。`,
  ],
  noLivingDocument: [
    (topics) => `No living document seen for ${topics.join(", ")}: this is what the briefs say.`,
    (topics) => `未见 ${topics.join("、")} 的活文档，以下仅依据简报。`,
  ],

  picture: ["The graph. Arrow keys move it; + and - zoom.", "关系图。方向键平移，+ 和 - 缩放。"],
  play: ["Replay the runs", "回放各轮"],
  asOf: ["As of", "截至"],
  fit: ["Fit all", "全图"],
  nothing: ["Nothing to draw for this day and these filters.", "这一天在当前筛选下没有内容。"],
  elsewhere: ["items in other cards", "条目在其他卡片中"],
  around: [
    (name, n) => `Within ${count(n, "step")} of ${name}`,
    (name, n) => `${name} 周围 ${n} 步`,
  ],
  queried: ["The result of a query", "查询结果"],
  wider: ["Wider", "扩大"],
  narrower: ["Narrower", "缩小"],
  showAll: ["Show all", "显示全部"],
  folded: [
    (n, groups) =>
      n ? `${count(n, "node")} folded in ${count(groups, "group")}` : "Nothing is folded",
    (n, groups) => (n ? `${groups} 组中折叠了 ${n} 个节点` : "没有折叠"),
  ],
  unfold: ["Unfold", "展开"],
  foldAgain: ["Fold again", "重新折叠"],
  foldRow: [
    (n, stuck) => `${number(n)} more${stuck ? ` (${number(stuck)} stuck)` : ""}`,
    (n, stuck) => `另有 ${n} 项${stuck ? `（${stuck} 项滞留）` : ""}`,
  ],

  legend: ["Legend and filters", "图例与筛选"],
  statuses: ["Status", "状态"],
  disputed: ["disputed", "有争议"],
  stuck: ["stuck", "滞留"],
  waiting: ["waiting", "等待中"],
  unanchored: ["unanchored", "未锚入"],
  unflagged: ["unanchored, not NET-new", "未锚入，非 NET-new"],
  anchored: ["anchored", "已锚入"],
  dismissed: ["dismissed", "已搁置"],
  none: ["no status", "无状态"],
  doubted: ["has a claim to verify", "有待核说法"],
  open: ["open", "待核"],
  resolved: ["resolved", "已解决"],

  kinds: ["Kind", "类型"],
  paper: ["paper", "论文"],
  system: ["system", "系统"],
  release: ["release", "版本"],
  report: ["report", "报告"],
  section: ["section", "章节"],
  contradiction: ["claim to verify", "待核说法"],
  run: ["run", "轮次"],
  source: ["source", "来源"],
  resource: ["resource", "资源"],

  edges: ["Edges", "关系"],
  "anchored-in": ["anchored in", "锚入"],
  "proposed-for": ["proposed for", "建议归入"],
  "claimed-in": ["claimed in", "据称锚入"],
  complements: ["complements", "互补"],
  "adjacent-to": ["adjacent to", "邻接"],
  "differs-from": ["differs from", "有别于"],
  contradicts: ["contradicts", "矛盾"],
  concerns: ["concerns", "涉及"],
  "release-of": ["release of", "版本属于"],
  reported: ["reported", "收录"],
  cites: ["cites", "引用"],
  // The same edges, read from the end at which they arrive.
  "← anchored-in": ["holds", "已有"],
  "← proposed-for": ["awaits", "待收"],
  "← claimed-in": ["is said to hold", "据称已有"],
  "← release-of": ["has release", "版本"],
  "← reported": ["reported in", "收录于"],
  "← cites": ["cited by", "被引用"],

  layers: ["Layers", "图层"],
  "card-contradiction": ["Claims to verify", "待核说法"],
  "card-run": ["Runs", "轮次"],
  "card-source": ["Sources", "来源"],
  "card-isolated": ["No edges", "无关系的条目"],
  "card-unplaced": ["In no section yet", "尚未归入章节"],
  "card-others": ["Items", "条目"],
  "card-resource": ["Other resources", "其他资源"],

  details: ["Details", "详情"],
  focus: ["Show its neighbourhood", "只看周边"],
  flagged: [(day) => `NET-new on ${day}`, (day) => `${day} 标为 NET-new`],
  notYet: ["Not seen by this day in this topic.", "截至这一天，该主题中尚未出现。"],
  notThatDay: ["Does not hold on this day.", "这一天不成立。"],
  why: ["Why this status", "状态依据"],
  caveats: ["Caveats", "待核与警示"],
  figures: ["Figures", "数字"],
  links: ["Links", "关系"],
  points: ["From its entry", "条目要点"],
  history: ["History", "历史"],
  properties: ["Properties", "属性"],
  "net-new": ["NET-new", "NET-new"],
  staged: ["staged", "预备级"],
  mention: ["mentioned", "提及"],
  increment: ["increment", "增量"],
  sighting: ["raised", "提出"],
  named: ["named", "称为"],
  votes: ["votes", "票数"],
  card: ["paper card", "论文卡"],
  "no-card": ["no paper card", "未入库"],
  queued: ["queued", "已入队"],
  credibility: ["Credibility:", "可信度："],
  risk: ["Risk:", "风险："],
  advice: ["Advice:", "建议："],
  document: ["document", "文档"],
  overruled: [
    (path, day) => `Called anchored, but ${path} of ${day} lacks it.`,
    (path, day) => `据称已锚入，但 ${day} 的 ${path} 中没有。`,
  ],

  query: ["Query", "查询"],
  runQuery: ["Run (Ctrl+Enter)", "运行（Ctrl+Enter）"],
  running: ["Running…", "运行中…"],
  rows: [(n) => count(n, "row"), (n) => `${n} 行`],
};

export const language = () =>
  (view.language || navigator.language).startsWith("zh") ? "zh" : "en";

/** A name with no entry, such as a property in a query's result, stands for itself. */
export function say(name, ...values) {
  const words = Object.hasOwn(WORDS, name) ? WORDS[name][language() === "zh" ? 1 : 0] : name;
  return typeof words === "function" ? words(...values) : words;
}
