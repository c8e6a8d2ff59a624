// Holds the latest of each panel, and redraws the ones that change.

import { channel } from "./channel.js";
import { curves } from "./curves.js";
import { empty, show } from "./dom.js";
import { Feed } from "./feed.js";
import { matchOptions, services, state } from "./lobby.js";
import { passes } from "./passes.js";
import { pitch } from "./pitch.js";
import { RuleReader } from "./reader.js";
import { tree } from "./tree.js";
import { fixture } from "./words.js";

const PANELS = { pitch, curves, tree, passes, channel };
const byId = (id) => document.getElementById(id);

let lobby = null;
let panels = {};
let paused = false;
let unseen = {};

const feed = new Feed(receive, () => drawState(false));
const reader = new RuleReader(byId("rule"), () => draw("tree"));
const shownMatch = () => lobby?.matches.find((match) => match.name === lobby.shown);

function receive({ lobby: newLobby, ...news }) {
  if (newLobby) enter(newLobby);
  Object.assign(unseen, news);
  if (!paused) catchUp();
}

function enter(newLobby) {
  const before = shownMatch();
  lobby = newLobby;
  const match = shownMatch();
  if (match?.name !== before?.name) {
    [panels, unseen] = [{}, {}];
    reader.reset(match?.name);
    pause(false);
  }
  drawLobby(match);
  if (match && JSON.stringify(match) !== JSON.stringify(before)) Object.keys(PANELS).forEach(draw);
}

function catchUp() {
  Object.assign(panels, unseen);
  Object.keys(unseen).forEach(draw);
  if (unseen.tree || unseen.passes) reader.follow(panels.tree);
  unseen = {};
}

function draw(name) {
  const data = panels[name];
  const context = { match: shownMatch(), open: reader.open, width: byId(name).clientWidth };
  if (data?.problem) show(byId(name), empty(`This cannot be shown: ${data.problem}`));
  else show(byId(name), data ? PANELS[name](data, context) : empty("Loading…"));
}

function drawLobby(match) {
  document.title = match ? `${fixture(match)} · Touchline` : "Touchline";
  for (const section of document.querySelectorAll(".of-match")) section.hidden = !match;
  byId("welcome").hidden = Boolean(match);
  byId("health").hidden = false;
  byId("choice").hidden = lobby.matches.length < 2;
  show(byId("match"), matchOptions(lobby.matches));
  byId("match").value = lobby.shown;
  drawState(true);
}

function drawState(connected) {
  const [name, text] = state(connected, lobby, shownMatch(), paused);
  document.body.dataset.state = name;
  show(byId("state"), text);
  byId("pause").hidden = name !== "live" && !paused;
  if (lobby) show(byId("services"), services(lobby, connected, shownMatch()));
}

function pause(wanted) {
  paused = wanted;
  byId("pause").textContent = paused ? "Resume" : "Pause";
}

byId("pause").addEventListener("click", () => {
  pause(!paused);
  drawState(document.body.dataset.state !== "disconnected");
  if (!paused) catchUp();
});

byId("match").addEventListener("change", ({ target }) => {
  history.replaceState(null, "", `?${new URLSearchParams({ match: target.value })}`);
  feed.follow(target.value);
});

document.addEventListener("click", async ({ target }) => {
  const leaf = target.closest("button[data-leaf]");
  if (!leaf) return;
  await reader.choose(leaf.dataset.version, Number(leaf.dataset.leaf));
  byId("rule").parentElement.scrollIntoView({ block: "nearest" });
});

addEventListener("resize", () => shownMatch() && draw("curves"));

feed.follow(new URLSearchParams(location.search).get("match"));
