// The fields that set a puzzle: the board's size, outline and wrap, and the text of the rule.
import { byId, element, grouped, sentence, setText, showText } from "./dom";
import { onLattice } from "./gallery";
import { MOST_SIDE, OUTLINES, WRAPS, type Layout, type Puzzle } from "./puzzle";

const LEAST_LINES = 4;

export class Form {
  private readonly length = byId("length", HTMLInputElement);
  private readonly height = byId("height", HTMLInputElement);
  private readonly outline = byId("outline", HTMLSelectElement);
  private readonly wrap = byId("wrap", HTMLSelectElement);
  private readonly rule = byId("rule", HTMLTextAreaElement);
  private isHex = false;

  /** `edit` gets what the user has changed. */
  constructor(edit: (change: Partial<Puzzle>) => void) {
    for (const side of ["length", "height"] as const)
      this[side].oninput = () => {
        edit(this[side].validity.valid ? { [side]: this[side].valueAsNumber } : {});
      };
    this.wrap.onchange = () => {
      edit({ wrap: WRAPS.find((wrap) => wrap === this.wrap.value) ?? "none" });
    };
    this.outline.onchange = () => {
      const outline = OUTLINES.find((name) => name === this.outline.value);
      const isHex = outline !== undefined;
      if (isHex !== this.isHex) this.showRule(onLattice(this.rule.value, isHex));
      this.isHex = isHex;
      edit({ outline: outline ?? "parallelogram", rule: this.rule.value });
    };
    this.rule.oninput = () => {
      this.numberLines();
      edit({ rule: this.rule.value });
    };
  }

  /** Why the size that is typed is none; or nothing. */
  get complaint(): string {
    const sides = element("height-field").hidden ? [this.length] : [this.length, this.height];
    const wrong = sides.find((side) => !side.validity.valid);
    if (!wrong) return "";
    const typed = wrong.value && `, not ${wrong.value}`;
    return `A side must be a whole number from 1 to ${grouped(MOST_SIDE)}${typed}.`;
  }

  fill(puzzle: Puzzle): void {
    this.length.value = String(puzzle.length);
    this.height.value = String(puzzle.height);
    this.wrap.value = puzzle.wrap;
    this.showRule(puzzle.rule);
  }

  /** Follows the lattice that the library has found in the rule. */
  fit(layout: Layout): void {
    this.isHex = layout.rule.isHex;
    this.outline.value = this.isHex ? layout.outline : "squares";
    element("height-field").hidden = element("wrap-field").hidden = layout.hasSide;
    setText(element("length-name"), layout.hasSide ? "Side" : "Columns");
  }

  private showRule(text: string): void {
    this.rule.value = text;
    this.numberLines();
  }

  private numberLines(): void {
    const length = Math.max(LEAST_LINES, this.rule.value.split("\n").length);
    setText(element("gutter"), Array.from({ length }, (_, k) => k + 1).join("\n"));
  }

  /** Marks the line that the library's message names, and returns the message as it is shown. */
  showFlaw(message: string): string {
    const [, line, rest = message] = /^rule: (?:line (\d+): )?(.*)$/s.exec(message) ?? [];
    const shown = message && (line ? `Line ${line}: ${rest}` : sentence(rest));
    showText(element("rule-error"), shown);
    element("flaw").hidden = !line;
    element("flaw").style.setProperty("--line-number", line ?? "1");
    this.rule.ariaInvalid = String(Boolean(message));
    return shown;
  }
}
