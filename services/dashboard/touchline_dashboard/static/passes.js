// Our latest passes, each with the rule that applied.

import { empty, html } from "./dom.js";
import { badge, count } from "./words.js";

const VERDICTS = { do: "Advised", dont: "Forbidden" };
const COLUMNS = ["Cycle", "Pass", "Outcome", "The rule that applied"];

export function passes({ passes: latest }, { match }) {
  if (!latest.length) return empty(match.state === "finished" ? "No passes to show." : "We have not passed yet.");
  return html(
    "table",
    { class: "passes" },
    html("thead", {}, html("tr", {}, COLUMNS.map((title) => html("th", { scope: "col" }, title)))),
    html("tbody", {}, latest.map(row)),
  );
}

function row(pass) {
  const { cycle, player, receiver, length, outcome } = pass;
  return html(
    "tr",
    {},
    html("td", {}, count(cycle)),
    html("td", {}, `${player ?? "?"} → ${receiver ?? "?"}`, html("span", { class: "quiet" }, length != null && ` · ${length.toFixed(0)} m`)),
    html("td", {}, badge(outcome === "complete" ? "good" : "bad", outcome ?? "unknown")),
    html("td", {}, applied(pass)),
  );
}

function applied({ verdict, words, clang, version, leaf }) {
  if (!verdict) return html("span", { class: "quiet" }, words);
  const text = [html("b", {}, `${VERDICTS[verdict]}.`), " ", words];
  if (leaf == null) return html("details", {}, html("summary", {}, text), html("pre", {}, clang));
  return html("button", { type: "button", class: "link", title: words, "data-leaf": leaf, "data-version": version }, text);
}
