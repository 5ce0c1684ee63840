// A puzzle as the part of a link after `#`, which a browser sends to no server. docs/page.md has
// the format; a link of any earlier version must go on opening.
import { FREE, HOLE } from "./cells";
import {
  boxOf,
  markKey,
  MOST_SIDE,
  OUTLINES,
  SHOWN_SIDE,
  WRAPS,
  type Layout,
  type Puzzle,
} from "./puzzle";

const VERSION = "1";
const MOST_CHARACTERS = 16_384;
const QUOTED_CHARACTERS = 40;
// These need no escape in a link.
const LINKED_HOLE = "o";
const ROW_END = "-";

export class LinkError extends Error {}

/** Undefined if it would be too long to open. */
export function linkOf(layout: Layout): string | undefined {
  const { length, height, rule } = layout.puzzle;
  const size = layout.hasSide ? String(length) : `${String(length)}x${String(height)}`;
  const fields = new URLSearchParams({ v: VERSION, size });
  if (layout.hasSide) fields.set("outline", layout.outline);
  if (layout.wrap !== "none") fields.set("wrap", layout.wrap);
  if (layout.isPainted) {
    const cells = layout.shape.cells.map((cell, k) => {
      const mark = layout.blank.cells[k] === HOLE ? FREE : cell.replace(HOLE, LINKED_HOLE);
      return k && k % layout.length === 0 ? ROW_END + mark : mark;
    });
    fields.set("cells", cells.join(""));
  }
  fields.set("rule", rule);
  // Programs that find links in text take a last dot or star for punctuation.
  const link = fields
    .toString()
    .replace(/[.*_-]$/, (last) => `%${last.charCodeAt(0).toString(16)}`);
  return link.length <= MOST_CHARACTERS ? link : undefined;
}

function refuse(name: string, value: string, wanted: string): never {
  const shown = value.length > QUOTED_CHARACTERS ? `${value.slice(0, QUOTED_CHARACTERS)}…` : value;
  throw new LinkError(`its ${name} must be ${wanted}, not '${shown}'`);
}

function choiceOf<T extends string>(
  fields: URLSearchParams,
  name: string,
  all: readonly [T, ...T[]],
) {
  const value = fields.get(name) ?? all[0];
  return all.find((choice) => choice === value) ?? refuse(name, value, `one of ${all.join(", ")}`);
}

function sizeOf(text: string): { length: number; height: number } {
  const [, first, second = first] = /^(\d+)(?:x(\d+))?$/.exec(text) ?? [];
  const size = { length: Number(first), height: Number(second) };
  if (Object.values(size).every((side) => side >= 1 && side <= MOST_SIDE)) return size;
  return refuse("size", text, `like 9x9, with sides from 1 to ${String(MOST_SIDE)}`);
}

function marksOf(text: string, length: number, height: number): Map<number, string> {
  const marks = new Map<number, string>();
  if (!text) return marks;
  const rows = text.split(ROW_END);
  const isRow = (row: string) => row.length === length && /^[A-Z._o]*$/.test(row);
  if (Math.max(length, height) > SHOWN_SIDE || rows.length !== height || !rows.every(isRow))
    refuse("cells", text, `the rows of its board, of at most ${String(SHOWN_SIDE)} each way`);
  rows.forEach((cells, row) => {
    cells.split("").forEach((cell, column) => {
      if (cell !== FREE) marks.set(markKey({ row, column }), cell.replace(LINKED_HOLE, HOLE));
    });
  });
  return marks;
}

/** Throws a LinkError. The rule is left to the library. */
export function puzzleOf(link: string): Puzzle {
  if (link.length > MOST_CHARACTERS)
    throw new LinkError(
      `it has ${String(link.length)} characters, past the limit of ${String(MOST_CHARACTERS)}`,
    );
  const fields = new URLSearchParams(link);
  if (fields.get("v") !== VERSION) refuse("version", fields.get("v") ?? "", VERSION);
  const rule = fields.get("rule");
  if (rule === null) throw new LinkError("it has no rule; it may have been cut short");
  const { length, height } = sizeOf(fields.get("size") ?? "");
  const outline = choiceOf(fields, "outline", OUTLINES);
  const marks = marksOf(fields.get("cells") ?? "", ...boxOf(outline, length, height));
  return { rule, length, height, outline, wrap: choiceOf(fields, "wrap", WRAPS), marks };
}
