// A figure that can be painted, by pointer or by keyboard.
import { FREE, heightOf, HOLE, KEPT_EMPTY, placeOf, type Place } from "./cells";
import { svgElement } from "./dom";
import { drawFigure, outlineOf, placeAt, type Figure } from "./figure";

/** `index` is the cell's. `isFirst` is false for the cells that a pointer is dragged over. */
export type Painter = (index: number, isFirst: boolean) => void;

const STEPS: Readonly<Partial<Record<string, Place>>> = {
  ArrowUp: { row: -1, column: 0 },
  ArrowDown: { row: 1, column: 0 },
  ArrowLeft: { row: 0, column: -1 },
  ArrowRight: { row: 0, column: 1 },
};

const CELL_WORDS: Readonly<Partial<Record<string, string>>> = {
  [FREE]: "empty",
  [HOLE]: "a hole",
  [KEPT_EMPTY]: "kept empty",
};

export class Canvas {
  private figure: Figure | undefined;
  private painter: Painter | undefined;
  private cursor = 0;
  /** Where the pointer last was, while it is dragged. */
  private dragged: DOMPoint | undefined;
  private readonly ring = svgElement("path", { class: "cursor" });
  private readonly voice = document.createElement("p");

  constructor(
    private readonly svg: SVGSVGElement,
    private readonly name: string,
  ) {
    Object.assign(this.voice, { className: "unseen", ariaLive: "polite" });
    svg.after(this.voice);
    svg.onpointerdown = (event) => {
      if (!this.painter || event.button !== 0) return;
      svg.setPointerCapture(event.pointerId);
      const point = this.pointOf(event);
      this.dragged = this.paintAt(point, true) ? point : undefined;
    };
    svg.onpointermove = (event) => {
      if (this.dragged) this.drag(this.dragged, this.pointOf(event));
    };
    svg.onlostpointercapture = () => {
      this.dragged = undefined;
    };
    svg.onkeydown = (event) => {
      if (this.press(event.key)) event.preventDefault();
    };
  }

  /** Without a painter it is only a picture, which `description` puts in words. */
  show(figure: Figure, painter: Painter | undefined, description = ""): void {
    this.figure = figure;
    this.painter = painter;
    drawFigure(this.svg, figure);
    this.svg.append(this.ring);
    this.svg.setAttribute("role", painter ? "application" : "img");
    this.svg.ariaLabel = `${this.name}. ${painter ? "Arrow keys move, and Space paints." : description}`;
    if (painter) this.svg.tabIndex = 0;
    else this.svg.removeAttribute("tabindex");
    this.moveTo(this.canPaint(this.cursor) ? this.cursor : 0);
  }

  private canPaint(index: number): boolean {
    return ((this.figure?.blank ?? this.figure?.board)?.cells[index] ?? HOLE) !== HOLE;
  }

  private moveTo(index: number): void {
    if (!this.figure) return;
    this.cursor = index;
    const at = placeOf(this.figure.board, index);
    this.ring.setAttribute("d", outlineOf(at, this.figure.isHex));
    if (!this.svg.matches(":focus-visible")) return;
    const cell = this.figure.board.cells[index] ?? HOLE;
    const place = `Row ${String(at.row + 1)}, column ${String(at.column + 1)}`;
    this.voice.textContent = `${place}: ${CELL_WORDS[cell] ?? cell}`;
  }

  private pointOf(event: PointerEvent): DOMPoint {
    const point = new DOMPoint(event.clientX, event.clientY);
    return point.matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** A quick pointer passes cells between two of its events. */
  private drag(from: DOMPoint, to: DOMPoint): void {
    this.dragged = to;
    const [across, down] = [to.x - from.x, to.y - from.y];
    const steps = Math.ceil(2 * Math.hypot(across, down));
    for (let k = 1; k <= steps; k++)
      this.paintAt(new DOMPoint(from.x + (across * k) / steps, from.y + (down * k) / steps), false);
  }

  private paintAt({ x, y }: DOMPoint, isFirst: boolean): boolean {
    if (!this.figure) return false;
    const { board, isHex } = this.figure;
    const { row, column } = placeAt([x, y], isHex);
    const index = row * board.length + column;
    if (column < 0 || column >= board.length || !this.canPaint(index)) return false;
    if (!isFirst && index === this.cursor) return true;
    this.moveTo(index);
    this.painter?.(index, isFirst);
    return true;
  }

  /** Says whether the key has a use here. On hexagons, up and down take either cell that is there. */
  private press(key: string): boolean {
    if (!this.figure || !this.painter) return false;
    const paints = key === " " || key === "Enter";
    if (paints && this.canPaint(this.cursor)) this.painter(this.cursor, true);
    const step = STEPS[key];
    if (!step) return paints;
    const { board, isHex } = this.figure;
    const from = placeOf(board, this.cursor);
    const row = from.row + step.row;
    const found = [
      from.column + step.column,
      ...(isHex && step.row ? [from.column + step.row] : []),
    ]
      .filter((column) => row >= 0 && row < heightOf(board) && column >= 0 && column < board.length)
      .map((column) => row * board.length + column)
      .find((index) => this.canPaint(index));
    this.moveTo(found ?? this.cursor);
    return true;
  }
}

/** A stroke that starts on a cell which has the brush's mark already rubs out. */
export class Stroke {
  private rubsOut = false;

  markFor(cell: string | undefined, brush: string, isFirst: boolean): string {
    if (isFirst) this.rubsOut = cell === brush;
    return this.rubsOut ? FREE : brush;
  }
}
