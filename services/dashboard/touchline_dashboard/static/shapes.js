// The field and the signs drawn on it, in metres. We attack to the right.

import { html, svg } from "./dom.js";

const end = (side) =>
  `M${52.5 * side} -20.16H${36 * side}V20.16H${52.5 * side}M${52.5 * side} -9.16H${47 * side}V9.16H${52.5 * side}` +
  `M${52.5 * side} -7.01H${54.3 * side}V7.01H${52.5 * side}` +
  `M${36 * side} -7.31A9.15 9.15 0 0 ${side < 0 ? 1 : 0} ${36 * side} 7.31`;

const STRIPES = [0, 2, 4, 6, 8].map((index) => `M${-52.5 + 10.5 * index} -34h10.5v68h-10.5z`).join("");

export const field = (label, ...children) =>
  svg(
    "svg",
    { class: "field", viewBox: "-56 -36.5 112 73", role: "img", "aria-label": label },
    svg("path", { class: "stripes", d: STRIPES }),
    svg("path", { class: "chalk", d: `M-52.5 -34h105v68h-105zM0 -34v68${end(1)}${end(-1)}` }),
    svg("circle", { class: "chalk", r: 9.15 }),
    children,
  );

export const at = ([x, y], size = 1) => `translate(${x} ${y}) scale(${size})`;

export const between = ([x1, y1], [x2, y2], share) => [x1 + (x2 - x1) * share, y1 + (y2 - y1) * share];

export const distance = ([x1, y1], [x2, y2]) => Math.hypot(x2 - x1, y2 - y1);

export const shortOf = (from, to, metres) => between(from, to, Math.max(0.1, 1 - metres / distance(from, to)));

export const line = (kind, [x1, y1], [x2, y2]) => svg("line", { class: kind, x1, y1, x2, y2 });

export const cross = (kind, place, size) =>
  svg("path", { class: `cross ${kind}`, d: "M-1 -1L1 1M-1 1L1 -1", transform: at(place, size) });

export const dot = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });

/** A sign at a place, turned to face along the line from one point to another. */
export function facing(kind, d, place, from, to) {
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return svg("path", { class: kind, d, transform: `${at(place)} rotate(${degrees})` });
}

/** An arrow that stops `short` of its end, so that it does not hide the player there. */
export function arrow(kind, from, to, short, head = 1) {
  const neck = shortOf(from, to, short + 1.8 * head);
  const point = `M0 ${-0.9 * head}L${1.8 * head} 0L0 ${0.9 * head}z`;
  return svg("g", { class: kind }, line("shaft", from, neck), facing("head", point, neck, from, to));
}

/** Our players are round and theirs square. */
export function player(team, place, label, size, extra = "") {
  const body = team === "our" ? svg("circle", { r: 1 }) : svg("rect", { x: -0.9, y: -0.9, width: 1.8, height: 1.8 });
  return svg(
    "g",
    { class: `player ${team} ${extra}`, transform: at(place, size) },
    svg("g", {}, body, svg("text", { y: 0.42 }, label)),
  );
}

/** Each entry is a small drawing, eight metres by four, and its meaning. */
export const legend = (...entries) =>
  html(
    "ul",
    { class: "legend" },
    entries.map(([drawing, text]) =>
      html("li", {}, svg("svg", { viewBox: "-4 -2.2 8 4.4", "aria-hidden": true }, drawing), text),
    ),
  );
