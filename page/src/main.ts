// Holds the puzzle, and after each change has the library read it and solve it.
import { HOLE } from "./cells";
import { takeCertificates } from "./checking";
import { button, element, setText, showText } from "./dom";
import { Form } from "./form";
import { exampleOf, FIRST_EXAMPLE, Gallery, type Example } from "./gallery";
import { LinkError, linkOf, puzzleOf } from "./link";
import { Pad } from "./pad";
import { Layout, ruleOf, type Puzzle } from "./puzzle";
import { compiled, quick } from "./runner";
import { Stage } from "./stage";
import { keepFocusSteady } from "./steady";
import { showRefusal } from "./verdict";

/** A search starts once the user has paused for so long. */
const PAUSE_MILLISECONDS = 250;

let puzzle = FIRST_EXAMPLE.puzzle;
/** The last text that was a rule. While the user's has a fault, the board is laid out by this. */
let read = { text: "", rule: ruleOf({ goal: "most X", pieces: "X" }) };
let version = 0;
/** Whether the user has set the board, so that an example brings only its rule. */
let hasOwnBoard = false;

const stage = new Stage(edit);
const form = new Form(edit);
const gallery = new Gallery(element("gallery"), choose);
const pad = new Pad((lines, isWhole) => {
  const rule = isWhole ? lines : `${puzzle.rule.trimEnd()}\n\n${lines}`.trimStart();
  leaveFor({ ...puzzle, rule });
});

/** Has the library read the rule, unless it has done so, and gives its message if that is none. */
async function readRule(text: string): Promise<string> {
  if (text && text === read.text) return "";
  const { records, message } = await quick.run("rule", { "rule-text": text });
  if (records.rule && text === puzzle.rule) read = { text, rule: ruleOf(records.rule) };
  return message;
}

async function refresh(pause: number, keepsLink: boolean): Promise<void> {
  const own = ++version;
  stage.forget();
  gallery.mark(exampleOf(puzzle.rule));
  const message = await readRule(puzzle.rule);
  if (own !== version) return;
  const layout = new Layout(puzzle, read.rule);
  const flaw = form.showFlaw(message);
  form.fit(layout);
  pad.fit(layout.rule);
  stage.lay(layout);
  const refusal = flaw ? `The rule has a fault. ${flaw}` : form.complaint;
  if (refusal) stage.forget(refusal);
  if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
  if (own !== version) return;
  if (keepsLink) keepLink();
  if (!refusal) await stage.solve();
}

function edit(change: Partial<Puzzle>): void {
  hasOwnBoard ||= Object.keys(change).some((key) => key !== "rule");
  puzzle = { ...puzzle, ...change };
  void refresh(PAUSE_MILLISECONDS, true);
}

async function replace(whole: Puzzle, keepsLink: boolean): Promise<void> {
  puzzle = whole;
  form.fill(puzzle);
  await refresh(0, keepsLink);
}

/** Back then returns to what the user had. */
function leaveFor(other: Puzzle): void {
  keepLink();
  history.pushState(null, "", "#");
  void replace(other, true);
}

/**
 * An example on another outline or wrap is about that, so it brings its board too. Fixed cells
 * belong to the rule that they were painted for.
 */
function choose({ puzzle: chosen }: Example): void {
  const isPlain = chosen.outline === "parallelogram" && chosen.wrap === "none";
  hasOwnBoard &&= isPlain && !read.rule.isHex;
  const holes = new Map([...puzzle.marks].filter(([, mark]) => mark === HOLE));
  leaveFor(hasOwnBoard ? { ...puzzle, rule: chosen.rule, marks: holes } : chosen);
  element("question").scrollIntoView({ block: "nearest" });
}

function keepLink(): string | undefined {
  const link = linkOf(new Layout(puzzle, read.rule));
  history.replaceState(null, "", `#${link ?? ""}`);
  showText(element("notice"), "");
  return link;
}

async function copyLink(): Promise<string> {
  if (form.complaint) return form.complaint;
  if (keepLink() === undefined)
    return "This puzzle is too long for a link; copy the command instead.";
  try {
    await navigator.clipboard.writeText(location.href);
    return "Copied. The link holds the whole puzzle.";
  } catch {
    return "The link is in the address bar, and holds the whole puzzle.";
  }
}

async function openLink(): Promise<void> {
  const link = location.hash.slice(1);
  let linked = FIRST_EXAMPLE.puzzle;
  showText(element("notice"), "");
  try {
    if (link) linked = puzzleOf(link);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    showText(
      element("notice"),
      `This link cannot be opened: ${error.message}. Here is an example.`,
    );
  }
  hasOwnBoard = linked.marks.size > 0;
  await replace(linked, false);
}

button("copy-link").onclick = async () => {
  setText(element("shared"), await copyLink());
};
addEventListener("hashchange", () => void openLink());
takeCertificates();
keepFocusSteady([element("stage"), element("controls")]);

// The first answer comes before the gallery's pictures, unless it is slow.
const opened = Promise.race([openLink(), new Promise((resolve) => setTimeout(resolve, 1000))]);
Promise.all([compiled, opened])
  .then(async () => gallery.illustrate())
  .catch((error: unknown) => {
    showRefusal(`This browser cannot run the solver: ${String(error)}`);
  });
