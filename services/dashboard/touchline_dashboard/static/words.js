// Numbers and verdicts as people read them. Each verdict has a sign and a word as well as a colour.

import { html } from "./dom.js";

export const percent = (share, digits = 0) => (share == null ? "–" : `${(100 * share).toFixed(digits)}%`);

export const count = (number) => number.toLocaleString("en");

export const plural = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

const SIGNS = { good: "✓", bad: "✕", plain: "–" };

export const badge = (tone, text) =>
  html("span", { class: `badge ${tone}` }, html("span", { "aria-hidden": true }, `${SIGNS[tone]} `), text);

const ADVICE = { do: ["good", "Pass"], dont: ["bad", "Don't pass"] };

export const adviceBadge = (advice) => badge(...(ADVICE[advice] ?? ["plain", "No advice"]));

export const fixture = (match) =>
  match.drill ? `${match.team}, passing drill` : `${match.team} v ${match.opponent ?? "nobody yet"}`;
