// One leaf's rule: in plain words, as a region, by its examples and in CLang.

import { empty, html, note, svg } from "./dom.js";
import { arrow, cross, dot, field, line, player } from "./shapes.js";

export const rule = (leaf) => [
  html("p", { class: `words ${leaf.advice}` }, leaf.words),
  html("div", { class: "pair" }, regionFigure(leaf), examplesFigure(leaf.examples)),
  html("h3", {}, "In CLang"),
  inClang(leaf),
];

function inClang({ clang, general_rule: general }) {
  const listing = (text) => html("pre", { tabindex: 0 }, text);
  if (clang) return listing(clang);
  if (!general) return note("No rule is said for this leaf.");
  return [note("Nothing forbids these passes. Unless attack advice picks the receiver, this applies:"), listing(general)];
}

const figure = (id, title, picture, caption) =>
  html("figure", { id }, html("h3", {}, title), picture, html("figcaption", {}, caption));

const outcome = (completed, place, size) => (completed ? dot("completed", place, size) : cross("failed", place, size));

function regionFigure({ region, examples, advice }) {
  if (!region) return figure("region", "Region", empty("No pass that the page has seen or tried falls here."));
  const { receiver, corner, cell, size, runs } = region;
  const [width, height] = size.map((cells) => cells * cell);
  const unit = width / 100;
  const length = Math.hypot(...receiver);
  const place = ([along, across]) => [region.along_lane ? along * length : along, across];
  const picture = svg(
    "svg",
    { class: "field", viewBox: [...corner, width, height].join(" "), role: "img", "aria-label": "The rule's region" },
    svg("path", {
      class: `region ${advice}`,
      d: runs.map(([row, first, end]) => `M${first} ${row}H${end}v1H${first}z`).join(""),
      transform: `translate(${corner}) scale(${cell})`,
    }),
    svg("g", { transform: `scale(${unit})` }, lane(receiver.map((metres) => metres / unit))),
    examples.map(({ threat, completed }) => threat && outcome(completed, place(threat), 1.1 * unit)),
  );
  const caption = runs.length
    ? `A pass of ${length.toFixed(1)} m falls under the rule if a lone opponent is in the shaded area.`
    : `No lone opponent brings a pass of ${length.toFixed(1)} m under this rule.`;
  return figure("region", "Region", picture, `${caption}${examples.length ? " Marks: each example's nearest." : ""}`);
}

const lane = (end) => [arrow("advised", [0, 0], end, 4, 1.5), player("our", [0, 0], "X", 3.4), player("our", end, "Y", 3.4)];

function examplesFigure(examples) {
  const completed = examples.filter((example) => example.completed).length;
  const failed = examples.length - completed;
  const drawn = examples.map(({ passer, receiver, completed }) =>
    svg("g", { class: "example" }, line(completed ? "completed" : "failed", passer, receiver), outcome(completed, receiver, 1.2)),
  );
  const caption = examples.length
    ? `This match's latest of the kind: ●\u00a0${completed} completed, ✕\u00a0${failed} intercepted.`
    : "None of this match's latest passes was of this kind.";
  return figure("examples", "Examples", field("Passes that fall under the rule", drawn), caption);
}
