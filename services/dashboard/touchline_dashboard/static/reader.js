// Which rule is open. Until the reader chooses one, it is the busiest that always forbids, in the tree on show.

import { empty, note, show } from "./dom.js";
import { rule } from "./rule.js";

const REFRESH_MS = 3000;

export class RuleReader {
  open = null;
  #match;
  #tree;
  #chosen = false;
  #answer = null;
  #resting = null;
  #stale = false;

  constructor(element, onOpen) {
    this.element = element;
    this.onOpen = onOpen;
  }

  reset(match) {
    this.#match = match;
    this.open = this.#answer = this.#tree = null;
    this.#chosen = false;
    this.#draw();
  }

  choose(version, leaf) {
    this.#chosen = true;
    return this.#fetch({ version, leaf });
  }

  /** The tree or the passes have changed. A chosen rule stays open, even when its version is replaced. */
  follow(tree) {
    this.#tree = tree;
    this.#stale = true;
    this.#draw();
    if (!this.#resting) this.#refresh();
  }

  #refresh() {
    const wanted = this.#chosen ? this.open : busiest(this.#tree);
    this.#resting = null;
    if (!this.#stale || !wanted) return;
    this.#stale = false;
    this.#resting = setTimeout(() => this.#refresh(), REFRESH_MS);
    this.#fetch(wanted);
  }

  async #fetch(wanted) {
    this.open = wanted;
    this.onOpen();
    const answer = await fetch(`rule/${this.#match}/${wanted.leaf}?${new URLSearchParams({ version: wanted.version })}`)
      .then((response) => response.json())
      .catch(() => ({ problem: "the dashboard does not answer" }));
    const showingIt = this.#answer?.version === wanted.version && this.#answer.leaf === wanted.leaf;
    if (wanted !== this.open || (answer.problem && showingIt)) return;
    this.#answer = answer;
    this.#draw();
  }

  #draw() {
    const answer = this.#answer;
    if (!answer) return show(this.element, empty("A leaf of the tree opens here: in words, in CLang and as a picture."));
    if (answer.problem) return show(this.element, empty(`This rule cannot be shown: ${answer.problem}.`));
    const outdated = this.#chosen && answer.version !== this.#tree?.version;
    show(this.element, rule(answer), outdated && note(`From version ${answer.version}; the tree on show is another.`));
  }
}

function busiest(tree) {
  const leaves = (tree?.nodes ?? []).map((node, leaf) => ({ ...node, leaf })).filter((node) => !node.question);
  const forbids = (node) => Number(node.advice === "dont" && !node.explore);
  leaves.sort((a, b) => forbids(b) - forbids(a) || b.completed + b.failed - a.completed - a.failed);
  return leaves.length ? { version: tree.version, leaf: leaves[0].leaf } : null;
}
