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
let layout: Layout | undefined;
let version = 0;
/** Whether the user has set the board, so that an example brings only its rule. */
let hasOwnBoard = false;

const stage = new Stage(edit);
const form = new Form(edit);
const gallery = new Gallery(element("gallery"), choose);
const pad = new Pad((lines, isWhole) => {
  const rule = isWhole ? lines : `${puzzle.rule.trimEnd()}\n\n${lines}`.trimStart();
  void replace({ ...puzzle, rule }, true);
});

/** Has the library read the rule, unless it has done so. A fault is shown at its line. */
async function layOut(): Promise<Layout | string> {
  const asked = puzzle;
  if (layout?.puzzle.rule === asked.rule) return new Layout(asked, layout.rule);
  const { records, message } = await quick.run("rule", { "rule-text": asked.rule });
  return records.rule ? new Layout(asked, ruleOf(records.rule)) : message;
}

async function refresh(pause: number, keepsLink: boolean): Promise<void> {
  const own = ++version;
  stage.forget();
  gallery.mark(exampleOf(puzzle.rule));
  const read = await layOut();
  if (own !== version) return;
  const flaw = form.showFlaw(typeof read === "string" ? read : "");
  if (typeof read === "string") {
    stage.forget(`The rule has a fault. ${flaw}`);
    return;
  }
  layout = read;
  form.fit(layout);
  pad.fit(layout.rule);
  stage.lay(layout);
  if (form.complaint) {
    stage.forget(form.complaint);
    return;
  }
  if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
  if (own !== version) return;
  if (keepsLink) keepLink(layout);
  await stage.solve();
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

/**
 * An example on another outline or wrap is about that, so it brings its board too. Fixed cells
 * belong to the rule that they were painted for.
 */
function choose({ puzzle: chosen }: Example): void {
  const isPlain = chosen.outline === "parallelogram" && chosen.wrap === "none";
  hasOwnBoard &&= isPlain && !layout?.rule.isHex;
  const holes = new Map([...puzzle.marks].filter(([, mark]) => mark === HOLE));
  void replace(hasOwnBoard ? { ...puzzle, rule: chosen.rule, marks: holes } : chosen, true);
  element("question").scrollIntoView({ block: "nearest" });
}

function keepLink(current: Layout): string | undefined {
  const link = linkOf(current);
  history.replaceState(null, "", `#${link ?? ""}`);
  showText(element("notice"), "");
  return link;
}

async function copyLink(): Promise<string> {
  if (layout?.puzzle !== puzzle) return "Mend the rule first.";
  if (keepLink(layout) === undefined)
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
