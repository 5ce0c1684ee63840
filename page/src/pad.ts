// The pad on which a pattern is drawn. It gives the pattern as the lines of a rule file.
import { Canvas, Stroke } from "./canvas";
import { crop, drawnText, FREE, HOLE, isLetter, KEPT_EMPTY, placeOf, type Cells } from "./cells";
import { button, byId, chosen, element, offer } from "./dom";
import { lettersOf, type Rule } from "./puzzle";

const SIDE = 5;

function blankPad(isHex: boolean): Cells {
  const isCell = (k: number) => !isHex || Math.abs(Math.floor(k / SIDE) - (k % SIDE)) < SIDE / 2;
  return {
    length: SIDE,
    cells: Array.from({ length: SIDE * SIDE }, (_, k) => (isCell(k) ? FREE : HOLE)),
  };
}

export class Pad {
  private readonly canvas = new Canvas(byId("pad", SVGSVGElement), "The pattern");
  private readonly stroke = new Stroke();
  private readonly brushes = element("pad-brushes");
  private isHex = false;
  private letters: readonly string[] = [];
  private board = blankPad(false);

  /** `forbid` gets the pattern's lines, and whether they are a whole rule. */
  constructor(forbid: (lines: string, isWhole: boolean) => void) {
    button("forbid-only").onclick = () => {
      if (this.marked.length) forbid(this.declarations() + this.take(), true);
    };
    button("forbid-too").onclick = () => {
      if (this.suitsRule) forbid(this.take(), false);
    };
  }

  fit(rule: Rule): void {
    this.letters = lettersOf(rule);
    const marks = [...new Set([...this.letters, "X"])].map((letter) => [letter, letter] as const);
    offer(this.brushes, [...marks, [KEPT_EMPTY, "Empty"]]);
    if (rule.isHex !== this.isHex) this.board = blankPad(rule.isHex);
    this.isHex = rule.isHex;
    this.draw();
  }

  private get marked(): number[] {
    return this.board.cells.flatMap((cell, k) => (cell === FREE || cell === HOLE ? [] : k));
  }

  private get suitsRule(): boolean {
    const isKnown = (cell: string) => !isLetter(cell) || this.letters.includes(cell);
    return this.marked.length > 0 && this.board.cells.every(isKnown);
  }

  private draw(): void {
    this.canvas.show(
      { board: this.board, shape: this.keptCells(), isHex: this.isHex },
      (index, isFirst) => {
        const cells = [...this.board.cells];
        cells[index] = this.stroke.markFor(cells[index], chosen(this.brushes), isFirst);
        this.board = { length: SIDE, cells };
        this.draw();
      },
    );
    // A button that is disabled outright would lose the focus.
    button("forbid-only").ariaDisabled = String(!this.marked.length);
    button("forbid-too").ariaDisabled = String(!this.suitsRule);
  }

  private keptCells(): Cells {
    return {
      length: SIDE,
      cells: this.board.cells.map((cell) => (cell === KEPT_EMPTY ? cell : FREE)),
    };
  }

  /** A pattern of empty cells alone is met by filling the board, so the question is the fewest. */
  private declarations(): string {
    const letters = [...new Set(this.board.cells.join("").match(/[A-Z]/g))].sort();
    const pieces = letters.some((letter) => letter !== "X") ? `pieces ${letters.join(" ")}\n` : "";
    return (this.isHex ? "grid hex\n" : "") + (letters.length ? pieces : "fewest X\n");
  }

  /** The pattern, cut to its marks. The pad is then blank. */
  private take(): string {
    const places = this.marked.map((index) => placeOf(this.board, index));
    const rows = places.map((at) => at.row);
    const columns = places.map((at) => at.column);
    const corner = { row: Math.min(...rows), column: Math.min(...columns) };
    const length = Math.max(...columns) - corner.column + 1;
    const pattern = crop(this.board, corner, length, Math.max(...rows) - corner.row + 1);
    this.board = blankPad(this.isHex);
    this.draw();
    return `${drawnText(pattern, this.isHex).replaceAll(HOLE, FREE)}\n`;
  }
}
