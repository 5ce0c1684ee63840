// The puzzle that the user has set, and how the library is told of it.
import { FREE, HOLE, rowsText, type Cells, type Place } from "./cells";
import type { Fields, Told } from "./messages";

export const OUTLINES = ["parallelogram", "triangle", "hexagon"] as const;
export const WRAPS = ["none", "length", "height", "both"] as const;

export const MOST_SIDE = 2147483647;
/** The page shows this much of a board, and a larger one cannot be painted. */
export const SHOWN_SIDE = 64;
/** The library sends this much, for a download. It is the most that a picture holds. */
const SENT_SIDE = 1000;

export interface Puzzle {
  /** The text of a rule file. It alone says whether the cells are hexagons. */
  readonly rule: string;
  /** Of a triangle or a hexagon, the side. */
  readonly length: number;
  readonly height: number;
  /** For hexagons alone. */
  readonly outline: (typeof OUTLINES)[number];
  readonly wrap: (typeof WRAPS)[number];
  /** The holes and the fixed cells, by `markKey`. Those off the board are kept, and count for nothing. */
  readonly marks: ReadonlyMap<number, string>;
}

export const markKey = (at: Place): number => at.row * SHOWN_SIDE + at.column;

/** The length and the height of the box round an outline of this size. */
export function boxOf(
  outline: Puzzle["outline"],
  length: number,
  height: number,
): [number, number] {
  const side = outline === "hexagon" ? 2 * length - 1 : length;
  return outline === "parallelogram" ? [length, height] : [side, side];
}

/** What the library has read in a rule. */
export interface Rule {
  /** In the library's own spelling, with no comment. */
  readonly text: string;
  readonly isHex: boolean;
  readonly goal: string;
  readonly isFewest: boolean;
  readonly pieces: readonly string[];
  /** Each is a letter and a number of cells, such as "T4". */
  readonly tiles: readonly string[];
}

export function ruleOf(told: Told): Rule {
  return {
    text: told.rule ?? "",
    isHex: told.lattice === "hex",
    goal: told.goal ?? "",
    isFewest: told.fewest !== undefined,
    pieces: (told.pieces ?? "").split(""),
    tiles: [...new Set(told.tiles?.split(" "))],
  };
}

/** Of its pieces and its tiles. */
export const lettersOf = (rule: Rule): string[] => [
  ...new Set([...rule.pieces, ...rule.tiles.map((tile) => tile.charAt(0))]),
];

/** A puzzle, laid out on the lattice of its rule. */
export class Layout {
  readonly outline: Puzzle["outline"];
  readonly wrap: Puzzle["wrap"];
  /** Of the box round the cells. */
  readonly length: number;
  readonly height: number;
  readonly isCropped: boolean;
  /** The corner that the page shows: without the marks, and with them. */
  readonly blank: Cells;
  readonly shape: Cells;
  readonly isPainted: boolean;

  constructor(
    readonly puzzle: Puzzle,
    readonly rule: Rule,
  ) {
    this.outline = rule.isHex ? puzzle.outline : "parallelogram";
    this.wrap = this.hasSide ? "none" : puzzle.wrap;
    [this.length, this.height] = boxOf(this.outline, puzzle.length, puzzle.height);
    this.isCropped = Math.max(this.length, this.height) > SHOWN_SIDE;
    const length = Math.min(this.length, SHOWN_SIDE);
    const places = Array.from({ length: length * Math.min(this.height, SHOWN_SIDE) }, (_, k) => ({
      row: Math.floor(k / length),
      column: k % length,
    }));
    const markAt = (at: Place) => (this.isCropped ? FREE : (puzzle.marks.get(markKey(at)) ?? FREE));
    this.blank = { length, cells: places.map((at) => (this.has(at) ? FREE : HOLE)) };
    this.shape = { length, cells: places.map((at) => (this.has(at) ? markAt(at) : HOLE)) };
    this.isPainted = this.shape.cells.some((cell, k) => cell !== this.blank.cells[k]);
  }

  /** Whether one number is its size. */
  get hasSide(): boolean {
    return this.outline !== "parallelogram";
  }

  private has({ row, column }: Place): boolean {
    if (this.outline === "hexagon") return Math.abs(row - column) < this.puzzle.length;
    return this.outline === "parallelogram" || column <= row;
  }

  /** Whether the boards that the library sends are whole. */
  get isSentWhole(): boolean {
    return this.length * this.height <= SENT_SIDE * SENT_SIDE;
  }

  get fields(): Fields {
    const { length, height, rule } = this.puzzle;
    const size = this.hasSide ? { [this.outline]: length } : { length, height };
    const corner = {
      rows: Math.min(this.height, SENT_SIDE),
      columns: Math.min(this.length, SENT_SIDE),
    };
    return {
      "rule-text": rule,
      wrap: this.wrap,
      ...(this.isPainted ? { "shape-rows": rowsText(this.shape) } : size),
      ...(this.isSentWhole ? {} : corner),
    };
  }
}
