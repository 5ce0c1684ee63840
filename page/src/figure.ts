// Drawing cells as SVG. The centres of neighbours are one unit apart.
import { heightOf, HOLE, isLetter, KEPT_EMPTY, placeOf, type Cells, type Place } from "./cells";
import { svgElement } from "./dom";
import type { Puzzle } from "./puzzle";

export interface Figure {
  readonly board: Cells;
  readonly isHex: boolean;
  /** The shape under the board, whose fixed cells are told apart. */
  readonly shape?: Cells | undefined;
  /** Where a hole is drawn in outline, since it can be filled again. */
  readonly blank?: Cells | undefined;
  readonly wrap?: Puzzle["wrap"] | undefined;
  /** Drawn in red. They may lie off the board. */
  readonly faults?: readonly Place[] | undefined;
  /** Stands for an X. */
  readonly glyph?: string | undefined;
}

type Point = readonly [x: number, y: number];

const HUES = 7;
const HEX_ROW = Math.sqrt(3) / 2;
const MARGIN = 0.72;

function centreOf({ row, column }: Place, isHex: boolean): Point {
  return isHex ? [column - row / 2, row * HEX_ROW] : [column, row];
}

/** The cell at a point. Hexagons are taken as bricks, which differ from them only at the tips. */
export function placeAt([x, y]: Point, isHex: boolean): Place {
  const row = Math.round(isHex ? y / HEX_ROW : y);
  return { row, column: Math.round(isHex ? x + row / 2 : x) };
}

const move = ([x, y]: Point): string => `M${x.toFixed(2)} ${y.toFixed(2)}`;
const line = (from: Point, to: Point): string => move(from) + move(to).replace("M", "L");

export function outlineOf(at: Place, isHex: boolean): string {
  const square = "m-.39-.39h.78v.78h-.78z";
  const hexagon = "m0-.45l.39.225v.45l-.39.225l-.39-.225v-.45z";
  return move(centreOf(at, isHex)) + (isHex ? hexagon : square);
}

/** Paths, by their classes, in the order in which they are painted. */
class Layers {
  private readonly paths = new Map<string, string>([
    ["cell", ""],
    ["fault", ""],
  ]);

  add(classes: string, path: string): void {
    this.paths.set(classes, (this.paths.get(classes) ?? "") + path);
  }

  elements(): SVGElement[] {
    const isCross = ([classes]: [string, string]) => Number(classes === "cross");
    return [...this.paths]
      .sort((a, b) => isCross(a) - isCross(b))
      .map(([classes, d]) => svgElement("path", { class: classes, d }));
  }
}

/** Each tile gets a hue that no earlier tile beside it has, if one is left. */
function huesOf({ length, tiles = [] }: Cells): Map<number, number> {
  const beside = new Map<number, number[]>();
  tiles.forEach((tile, k) => {
    const near = [k - length - 1, k - length, k - 1, k + 1, k + length, k + length + 1];
    if (tile) beside.set(tile, [...(beside.get(tile) ?? []), ...near.map((n) => tiles[n] ?? 0)]);
  });
  const hues = new Map<number, number>();
  for (const [tile, others] of beside) {
    const taken = new Set(others.map((other) => hues.get(other)));
    const choices = Array.from({ length: HUES }, (_, k) => (tile + k) % HUES);
    hues.set(tile, choices.find((hue) => !taken.has(hue)) ?? tile % HUES);
  }
  return hues;
}

/** A tile is a thick line through its cells. One that crosses a joined edge runs out to it. */
function tileLines({ board, isHex, wrap = "none" }: Figure, at: Place, tile: number): string {
  const height = heightOf(board);
  const around = (place: number, size: number, side: string) =>
    wrap === side || wrap === "both" ? (place + size) % size : place;
  const has = (down: number, right: number) => {
    const row = around(at.row + down, height, "height");
    const column = around(at.column + right, board.length, "length");
    return (
      column >= 0 && column < board.length && board.tiles?.[row * board.length + column] === tile
    );
  };
  let path = "";
  for (const way of [-1, 1])
    for (const [down, right] of [
      [0, way],
      [way, 0],
      [way, way],
    ] as const) {
      if (!has(down, right) || (down && right && !isHex && !(has(down, 0) && has(0, right))))
        continue;
      const half = { row: at.row + down / 2, column: at.column + right / 2 };
      path += line(centreOf(at, isHex), centreOf(half, isHex));
    }
  return path;
}

function addJoinedEdges(layers: Layers, { board, isHex, wrap }: Figure): void {
  const [before, right, bottom] = [-0.62, board.length - 0.38, heightOf(board) - 0.38];
  const edge = (row: number, column: number, lastRow: number, lastColumn: number) =>
    line(centreOf({ row, column }, isHex), centreOf({ row: lastRow, column: lastColumn }, isHex));
  if (wrap === "length" || wrap === "both")
    layers.add(
      "joined",
      edge(-0.4, before, bottom - 0.2, before) + edge(-0.4, right, bottom - 0.2, right),
    );
  if (wrap === "height" || wrap === "both")
    layers.add(
      "joined across",
      edge(before, -0.4, before, right - 0.2) + edge(bottom, -0.4, bottom, right - 0.2),
    );
}

function viewBoxOf({ board, blank, faults = [], isHex }: Figure): string {
  const places = (blank ?? board).cells.flatMap((cell, k) =>
    cell === HOLE ? [] : placeOf(board, k),
  );
  const centres = [...places, ...faults].map((at) => centreOf(at, isHex));
  if (!centres.length) return "0 0 1 1";
  const span = (all: number[]) =>
    [Math.min(...all) - MARGIN, Math.max(...all) - Math.min(...all) + 2 * MARGIN] as const;
  const [left, width] = span(centres.map(([x]) => x));
  const [top, height] = span(centres.map(([, y]) => y));
  return [left, top, width, height].join(" ");
}

export function drawFigure(svg: SVGSVGElement, figure: Figure): void {
  const { board, isHex, glyph } = figure;
  const layers = new Layers();
  const texts: SVGElement[] = [];
  const hues = huesOf(board);
  board.cells.forEach((cell, k) => {
    const at = placeOf(board, k);
    const centre = centreOf(at, isHex);
    const given = figure.shape?.cells[k];
    const tile = board.tiles?.[k];
    if (cell !== HOLE) layers.add("cell", outlineOf(at, isHex));
    else if (figure.blank && figure.blank.cells[k] !== HOLE)
      layers.add("hole", outlineOf(at, isHex));
    if (given === KEPT_EMPTY)
      layers.add("kept", `${move(centre)}m-.2 0a.2.2 0 1 0 .4 0a.2.2 0 1 0-.4 0`);
    if (!isLetter(cell)) return;
    const dot = `${move(centre)}h0`;
    if (tile) {
      layers.add(`piece hue${String(hues.get(tile))}`, dot + tileLines(figure, at, tile));
      return;
    }
    const hue = cell === "X" ? "" : ` hue${String(cell.charCodeAt(0) % HUES)}`;
    layers.add(given === cell ? "piece fixed" : `piece${hue}`, dot);
    if (cell === "X" && !glyph) {
      layers.add("cross", `${move(centre)}m-.14-.14l.28.28m0-.28l-.28.28`);
      return;
    }
    const text = svgElement("text", { x: centre[0], y: centre[1], class: hue ? "" : "glyph" });
    text.textContent = hue ? cell : (glyph ?? cell);
    texts.push(text);
  });
  for (const at of figure.faults ?? []) layers.add("fault", outlineOf(at, isHex));
  addJoinedEdges(layers, figure);
  svg.setAttribute("viewBox", viewBoxOf(figure));
  svg.replaceChildren(...layers.elements(), ...texts);
}
