// The live pitch, with the advice drawn on it.

import { html, note, svg } from "./dom.js";
import { arrow, at, between, cross, distance, dot, facing, field, legend, line, player, shortOf } from "./shapes.js";
import { count } from "./words.js";

const RADIUS = 1.55;
const xy = ({ x, y }) => [x, y];

const advisedLane = (from, to, short = RADIUS + 0.4) => arrow("advised", from, to, short);

const forbiddenLane = (from, to, short = RADIUS + 1.5) => {
  const end = shortOf(from, to, short);
  return svg("g", { class: "forbidden" }, line("shaft", from, end), cross("", end, 0.85));
};

const advisedPlace = (from, to) =>
  svg("g", { class: "place" }, line("shaft", from, to), svg("path", { d: "M-1 0L0 -1L1 0L0 1z", transform: at(to) }));

const marking = (from, to) =>
  svg("g", { class: "marking" }, line("shaft", from, to), facing("shaft", "M0 -1.3V1.3", to, from, to));

export function pitch(view, { match }) {
  const { frame } = view;
  const label = "The pitch. We attack to the right.";
  if (!frame) {
    const text = match.state === "finished" ? "The match ended before the dashboard came." : "Waiting for a frame…";
    return [scoreboard(match, null), field(label, svg("text", { class: "notice", y: -14 }, text))];
  }
  return [
    scoreboard(match, frame),
    field(label, svg("g", {}, advice(view)), svg("g", {}, bodies(view))),
    key(match),
    view.sample && note(sampleInWords(view.sample, match)),
    view.problems.map((problem) => note(problem)),
  ];
}

function scoreboard(match, frame) {
  const score = frame ? `${frame.our_goals} : ${frame.opp_goals}` : "v";
  const title = match.drill
    ? [match.team, html("span", { class: "quiet" }, " passing drill")]
    : [match.team, " ", html("span", { class: "score" }, score), " ", match.opponent ?? "nobody yet"];
  const mode = frame?.mode.replace(/_our$/, ", us").replace(/_opp$/, ", them").replaceAll("_", " ");
  return html(
    "div",
    { class: "scoreboard" },
    html("h2", {}, title),
    frame && html("p", { id: "clock", "data-cycle": frame.cycle }, `${mode} · cycle ${count(frame.cycle)}`),
  );
}

function advice({ frame, holder, advised, forbidden, posts }) {
  const our = Object.fromEntries(frame.our.map((each) => [each.unum, xy(each)]));
  const post = ({ unum, place, guards }) => {
    if (!guards.length) return advisedPlace(our[unum], place);
    if (guards.length === 1) return marking(our[unum], shortOf(our[unum], place, RADIUS + 0.5));
    return [svg("polyline", { class: "blocked", points: guards.join(" ") }), marking(our[unum], place)];
  };
  return [
    posts.map(post),
    forbidden.map((unum) => forbiddenLane(our[holder], our[unum])),
    advised.map((unum) => advisedLane(our[holder], our[unum])),
  ];
}

function bodies({ frame, holder }) {
  const team = (name) =>
    frame[name].map((each) => {
      const kind = name === "our" && each.unum === holder ? "holder" : "";
      return player(name, xy(each), each.unum, RADIUS, each.goalie ? `${kind} goalie` : kind);
    });
  return [team("opp"), team("our"), dot("ball", ballPlace(frame), 0.7)];
}

/** Players are drawn five times their size, so a ball at somebody's feet goes on his rim, clear of his number. */
function ballPlace({ ball, our, opp }) {
  const reach = (each) => distance(xy(each), xy(ball));
  const [nearest] = [...our, ...opp].sort((a, b) => reach(a) - reach(b));
  const covered = nearest && reach(nearest) > 0 && reach(nearest) < RADIUS;
  return covered ? between(xy(nearest), xy(ball), RADIUS / reach(nearest)) : xy(ball);
}

function key(match) {
  const [left, right] = [[-3.2, 0], [3.2, 0]];
  const scouted = [
    [advisedPlace(left, [2.2, 0]), "advised position"],
    [marking(left, [2.8, 0]), "marking"],
  ];
  return legend(
    [player("our", [0, 0], "", 1.4), "us, attacking →"],
    [player("opp", [0, 0], "", 1.4), "them"],
    [advisedLane(left, right, 0), "advised lane"],
    [forbiddenLane(left, right, 0.8), "forbidden lane"],
    ...(match.drill ? [] : scouted),
  );
}

function sampleInWords({ kind, player, receiver, outcome }, match) {
  const which = match.state === "finished" ? "The last set-up" : "Faster than real time, so this is a sample";
  return `${which}: ${player} ${kind === "pass" ? `passed to ${receiver ?? "nobody"}, ${outcome}` : "held the ball"}.`;
}
