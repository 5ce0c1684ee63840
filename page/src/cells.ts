// Boards as rows of cells, by row and column on either lattice.
import type { Told } from "./messages";

export const FREE = ".";
export const HOLE = "#";
export const KEPT_EMPTY = "_";

export const isLetter = (cell: string): boolean => cell >= "A" && cell <= "Z";

export interface Place {
  readonly row: number;
  readonly column: number;
}

export interface Cells {
  readonly length: number;
  /** Row by row: a letter, or one of the three above. */
  readonly cells: readonly string[];
  /** By cell: the number of its tile, or 0. */
  readonly tiles?: readonly number[] | undefined;
}

export const heightOf = (board: Cells): number => board.cells.length / board.length;

export function placeOf(board: Cells, index: number): Place {
  return { row: Math.floor(index / board.length), column: index % board.length };
}

/** Of a record "board". */
export function cellsOf(told: Told): Cells {
  const tiles = told.tiles?.split(" ").map(Number);
  return { length: Number(told.length), cells: (told.cells ?? "").split(""), tiles };
}

function rowsOf(board: Cells, between: string, wordAt: (k: number) => string): string[] {
  return Array.from({ length: heightOf(board) }, (_, row) =>
    Array.from({ length: board.length }, (_, k) => wordAt(row * board.length + k)).join(between),
  );
}

/** As the library takes a shape or a drawing by rows. */
export function rowsText(board: Cells): string {
  const wordAt = (k: number) => `${board.cells[k] ?? HOLE}${String(board.tiles?.[k] || "")}`;
  return rowsOf(board, board.tiles?.some(Boolean) ? " " : "", wordAt).join("\n");
}

/** As a file draws it: hexagons stand two characters apart, and each row is shifted by one. */
export function drawnText(board: Cells, isHex: boolean): string {
  const rows = rowsOf(board, isHex ? " " : "", (k) => board.cells[k] ?? HOLE);
  return rows.map((row, k) => " ".repeat(isHex ? rows.length - 1 - k : 0) + row).join("\n");
}

export function crop(board: Cells, corner: Place, length: number, height: number): Cells {
  const part = <T>(all: readonly T[]): T[] =>
    Array.from({ length: height }, (_, row) => {
      const start = (corner.row + row) * board.length + corner.column;
      return all.slice(start, start + length);
    }).flat();
  return { length, cells: part(board.cells), tiles: board.tiles && part(board.tiles) };
}
