// The pass tree. Each leaf is a button that opens its rule.

import { empty, html, note, svg } from "./dom.js";
import { adviceBadge, count, plural } from "./words.js";

export function tree(model, { match, open }) {
  if (!model.nodes) {
    const over = match.state === "finished";
    return empty(over ? "No tree was learned." : "No tree yet: the learner makes one when it has seen enough passes.");
  }
  const standing = model.in_force ? "in force" : match.source === "log" ? "as it would be said" : "not in force yet";
  return [
    note(
      "Version ",
      html("code", {}, model.version),
      `, ${standing}, learned from ${plural(model.examples, "pass", "passes")}. `,
      model.newer && ["The learner's newest is ", html("code", {}, model.newer), ". "],
      "Choose a leaf.",
    ),
    html("div", { class: "tree" }, subtree(model, 0, open)),
  ];
}

function subtree(model, index, open) {
  const { nodes } = model;
  if (!nodes[index].question) return leaf(model, index, open);
  const branches = [];
  const branch = (label, child) => {
    const kind = nodes[child].question ? "fork" : "twig";
    return html("li", { class: kind }, html("span", { class: "question" }, label), subtree(model, child, open));
  };
  // Questions about one matter that follow each other's `no` are listed as one choice.
  for (const { about } = nodes[index]; nodes[index].about === about; index = nodes[index].no) {
    const word = html("b", {}, branches.length ? "else if " : "if ");
    branches.push(branch([word, nodes[index].question], nodes[index].yes));
  }
  return html("ul", {}, branches, branch(html("b", {}, "otherwise"), index));
}

function leaf({ nodes, version }, index, open) {
  const { advice, explore, completed, failed } = nodes[index];
  const examples = completed + failed;
  const chosen = open?.version === version && open.leaf === index;
  return html(
    "button",
    { type: "button", class: "leaf", "data-leaf": index, "data-version": version, "aria-pressed": chosen },
    adviceBadge(advice),
    html("span", { class: "tally", title: "completed, of its examples" }, explore && "trying · ", `${count(completed)}/${count(examples)}`),
    svg(
      "svg",
      { class: "meter", viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
      svg("rect", { width: examples ? completed / examples : 0, height: 1 }),
    ),
  );
}
