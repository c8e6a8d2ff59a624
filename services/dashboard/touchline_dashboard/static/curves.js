// Success and kept over the match, with their intervals, the baseline and each change of advice.

import { empty, html, note, svg } from "./dom.js";
import { badge, count, percent } from "./words.js";

const MARGIN = { left: 42, right: 10, top: 8, bottom: 30 };
const VERDICTS = { helps: ["good", "It helps"], harms: ["bad", "It harms"], unclear: ["plain", "Unclear"] };

export function curves({ baseline, advised, points, changes }, { match, width }) {
  if (!points.length) {
    return empty(match.state === "finished" ? "No pass was counted." : "The curves start with our first pass.");
  }
  const chances = match.drill ? "set-ups" : "chances to pass";
  const figure = (name, title, meaning) =>
    html(
      "figure",
      { id: name },
      html("figcaption", {}, html("strong", {}, title), ` ${meaning}`),
      chart(name, points, baseline[name], changes, width),
    );
  return [
    headline(baseline, advised, match),
    figure("success", "Success", "completed, of the passes made"),
    figure("kept", "Kept", "completed passes, against “pass always”"),
    note(`Over ${count(points.at(-1).last)} ${chances}. Band: 95% interval. Dashes: baseline. ▲\u00a0a change of advice.`),
  ];
}

function headline(baseline, advised, match) {
  const range = (interval) => (interval ? interval.map((end) => percent(end)).join(" to ") : "no passes yet");
  const tile = (title, value, detail) =>
    html("div", {}, html("dt", {}, title), html("dd", {}, value, html("small", {}, detail)));
  const p = advised.p_value;
  const waiting = match.source === "log" ? "only a replay" : "too early to say";
  return html(
    "dl",
    { class: "tiles" },
    tile("Baseline", percent(baseline.success, 1), range(baseline.success_interval)),
    tile("Advised", percent(advised.success, 1), range(advised.success_interval)),
    tile("Kept", percent(advised.kept), range(advised.kept_interval)),
    tile("Verdict", badge(...VERDICTS[advised.verdict]), p == null ? waiting : p < 0.001 ? "p < 0.001" : `p = ${p.toFixed(3)}`),
  );
}

function chart(name, points, baseline, changes, width) {
  const last = points.at(-1).last;
  const known = points.filter((point) => point[name]);
  const [low, high] = span(known.map((point) => point[name]), baseline, name === "success" ? 1 : 2);
  const height = Math.max(160, 0.36 * width);
  const floor = height - MARGIN.bottom;
  const x = (chance) => MARGIN.left + (chance / last) * (width - MARGIN.left - MARGIN.right);
  const y = (share) => floor - ((Math.min(share, high) - low) / (high - low)) * (floor - MARGIN.top);
  const level = (kind, share) => svg("path", { class: kind, d: `M${x(0)} ${y(share)}H${x(last)}` });
  const middle = (point) => x((point.first - 1 + point.last) / 2);
  const trace = (index) => known.map((point) => [middle(point), y(point[name][index])]);
  const latest = known.at(-1)?.[name][0];
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${name}, now ${percent(latest)}` },
    ticks(low, high, 4).map((share) => [
      level("grid", share),
      svg("text", { class: "y", x: MARGIN.left - 6, y: y(share) + 4 }, percent(share)),
    ]),
    ticks(0, last, width / 110)
      .filter((chance) => Number.isInteger(chance) && x(chance) < width - 18)
      .map((chance) => svg("text", { class: "x", x: x(chance), y: height - 4 }, count(chance))),
    svg("polygon", { class: "band", points: [...trace(1), ...trace(2).reverse()].join(" ") }),
    baseline != null && level("baseline", baseline),
    svg("polyline", { class: "curve", points: trace(0).join(" ") }),
    known.map((point) => reading(point, point[name], middle(point), y, known.length === 1)),
    changes.map(({ chance, kind, version, cycle }) =>
      svg(
        "path",
        { class: "change", d: `M${x(chance)} ${floor + 2}l3.5 8h-7z` },
        svg("title", {}, `${kind} advice ${version}, from cycle ${count(cycle)}`),
      ),
    ),
  );
}

/** One point. If it is alone there is no band, so its interval is a bar. */
function reading({ first, last }, [share, from, to], cx, y, alone) {
  const text = `${count(first)} to ${count(last)}: ${percent(share)} (${percent(from)} to ${percent(to)})`;
  return [
    alone && svg("path", { class: "bar", d: `M${cx} ${y(from)}V${y(to)}` }),
    svg("circle", { class: "reading", cx, cy: y(share), r: 2.6, "data-share": share }, svg("title", {}, text)),
  ];
}

/** Whole fifths that hold every interval, as far as the ceiling, and every value. */
function span(figures, baseline, ceiling) {
  const shares = [1, baseline ?? 1, ...figures.flatMap(([share, from, to]) => [share, from, Math.min(to, ceiling)])];
  return [Math.min(0.6, Math.floor(5 * Math.min(...shares)) / 5), Math.ceil(5 * Math.max(...shares) - 1e-9) / 5];
}

/** About this many round numbers from low to high. */
function ticks(low, high, about) {
  const power = 10 ** Math.floor(Math.log10((high - low) / about));
  const step = power * [1, 2, 5, 10].find((factor) => (high - low) / (power * factor) <= about + 1);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, index) => (first + index) * step);
}
