// The words for a search, above the board.
import { button, element, grouped, sentence, setText, setTone, showText, type Tone } from "./dom";
import { exampleOf } from "./gallery";
import type { Layout } from "./puzzle";
import { MEMORY_MIB } from "./runner";
import type { Phase, Search } from "./search";

const LONG_VALUE = 10;

const LOOKS: Readonly<Record<Phase, readonly [badge: string, tone: Tone, action: string]>> = {
  solving: ["Solving", "busy", "Stop"],
  stopping: ["Checking", "busy", "Stop now"],
  proven: ["Proven", "good", ""],
  cited: ["By theorem", "plain", "Check it here"],
  "checking-theorem": ["Checking", "busy", "Stop"],
  stopped: ["Stopped", "open", "Solve again"],
  "too-large": ["Undecided", "open", ""],
  failed: ["Undecided", "open", ""],
  refused: ["No puzzle", "bad", ""],
};

export function questionOf(layout: Layout): string {
  const { length, height, rule } = layout.puzzle;
  const goal = layout.rule.goal.replace(/^(most|fewest) X$/, "$1 Xs");
  const asked = exampleOf(rule)?.question ?? `The ${goal} under your rule`;
  const size = `${grouped(length)}\u00a0×\u00a0${grouped(height)}`;
  const surface = { none: "board", length: "cylinder", height: "cylinder", both: "torus" }[
    layout.wrap
  ];
  const painted = layout.isPainted ? "painted " : "";
  if (layout.hasSide)
    return `${asked}, on a ${painted}${layout.outline} of side ${grouped(length)}`;
  return `${asked}, on the ${painted}${size} ${surface}${layout.rule.isHex ? " of hexagons" : ""}`;
}

/** While it runs, the bound is the engines' own; after that, only the checker's. */
export function valueOf(search: Search): string {
  const bound = search.isRunning ? (search.reached ?? search.bound) : search.bound;
  if (search.isSettled) return search.best === undefined ? "None" : grouped(search.best);
  if (bound === undefined && search.best === undefined) return search.isRunning ? "…" : "?";
  const ends = [search.best, bound].map((end) => (end === undefined ? "?" : grouped(end)));
  return (search.layout.rule.isFewest ? ends.reverse() : ends).join(" to ");
}

function boundsOf({ best, bound, layout }: Search): string {
  const found =
    best === undefined ? "No legal board was found" : `The best board has ${grouped(best)}`;
  const beyond = layout.rule.isFewest ? "less" : "more";
  return bound === undefined
    ? `${found}.`
    : `${found}, and none has ${beyond} than ${grouped(bound)}.`;
}

function progressOf({ best, bound, reached, seconds }: Search): string {
  const time = `${seconds.toFixed(0)} s so far.`;
  if (reached === undefined || reached === bound) return time;
  if (reached === best) return `${time} The bounds have met, and the checker has the last word.`;
  return `${time} The bound of ${grouped(reached)} is checked when the search ends.`;
}

function limitOf({ phase, message }: Search): string {
  if (/out of memory/i.test(message)) return "The browser has run out of memory.";
  if (phase === "failed") return sentence(`The solver has failed: ${message}`);
  if (message.includes("memory limit"))
    return `It needs more than the ${grouped(MEMORY_MIB)} MiB of memory that this page may use.`;
  return "It is too large for the provers in this page.";
}

function detailOf(search: Search): string {
  switch (search.phase) {
    case "solving":
      return progressOf(search);
    case "stopping":
      return "The checker is confirming the bound that the search had reached.";
    case "proven":
      return search.best === undefined
        ? "No board keeps this rule. An independent checker has verified the proof."
        : "No board does better. An independent checker has verified the proof, in your browser.";
    case "cited":
      return search.message
        ? `From a built-in theorem for every size. Its check here did not finish: ${search.message}.`
        : "From a built-in theorem for every size, which was checked before it was stored. " +
            "Checking it again here can take minutes.";
    case "checking-theorem":
      return "The checker is verifying the whole theorem, which can take minutes.";
    case "stopped":
      return boundsOf(search);
    case "too-large":
    case "failed":
      return `${limitOf(search)} ${boundsOf(search)} The command below can go further.`;
    case "refused":
      return sentence(search.message.replace(/^shape: line \d+: /, ""));
  }
}

function show(value: string, [badge, tone, action]: (typeof LOOKS)[Phase], detail: string): void {
  setText(element("value"), value);
  element("value").classList.toggle("is-long", value.length > LONG_VALUE);
  setTone(element("badge"), badge, tone);
  showText(button("act"), action);
  setText(element("detail"), detail);
}

export function showVerdict(search: Search): void {
  show(valueOf(search), LOOKS[search.phase], detailOf(search));
}

export function showRefusal(reason: string): void {
  show("?", LOOKS.refused, reason);
}

export function showWaiting(): void {
  show("…", ["Solving", "busy", ""], "");
}
