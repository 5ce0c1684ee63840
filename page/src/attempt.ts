// A board that the user fills in, and what the library says of it.
import { Stroke } from "./canvas";
import { FREE, isLetter, KEPT_EMPTY, placeOf, rowsText, type Cells, type Place } from "./cells";
import { grouped, sentence, type Tone } from "./dom";
import type { Layout } from "./puzzle";
import { quick, type Reply } from "./runner";
import type { Search } from "./search";

export class Attempt {
  private cells: string[] = [];
  private tiles: number[] = [];
  /** The tile that has too few cells yet, and takes the next; or 0. */
  private openTile = 0;
  private readonly stroke = new Stroke();
  private reply: Reply | undefined;
  private version = 0;

  /** What the user last left. A change of the puzzle that hides part of it does not lose that. */
  private drawn: Cells | undefined;

  /** It starts with what fits of the attempt `before`. */
  constructor(
    readonly layout: Layout,
    before: Attempt | undefined,
    private readonly changed: () => void,
  ) {
    this.drawn = before?.drawn;
    this.fill();
  }

  get board(): Cells {
    return { length: this.layout.shape.length, cells: this.cells, tiles: this.tiles };
  }

  /** As a file has it. */
  get text(): string | undefined {
    return this.reply?.records.board?.text;
  }

  get faults(): Place[] {
    const numbers = this.reply?.records.score?.at?.split(" ").map(Number) ?? [];
    if (this.openTile) return [];
    return numbers.flatMap((column, k) => (k % 2 ? { row: numbers[k - 1] ?? 0, column } : []));
  }

  /** Lays the fixed cells, and each piece and whole tile that the user drew and that has room. */
  private fill(): void {
    const { shape, rule } = this.layout;
    this.cells = shape.cells.map((cell) => cell.replace(KEPT_EMPTY, FREE));
    this.tiles = shape.cells.map(() => 0);
    this.openTile = 0;
    const drawn = this.drawn ?? { length: 1, cells: [] };
    const misfits: number[] = [];
    drawn.cells.forEach((cell, k) => {
      const { row, column } = placeOf(drawn, k);
      const index = row * shape.length + column;
      const tile = drawn.tiles?.[k] ?? 0;
      const isKnown = (tile ? rule.tiles : rule.pieces).some((kind) => kind.startsWith(cell));
      if (isLetter(cell) && isKnown && column < shape.length && shape.cells[index] === FREE)
        [this.cells[index], this.tiles[index]] = [cell, tile];
      else if (tile) misfits.push(tile);
    });
    for (const tile of new Set(misfits)) this.rubOut(tile);
    void this.judge();
  }

  /** Without a board, it is cleared. */
  copy(board: Cells | undefined): void {
    this.drawn = board;
    this.fill();
  }

  /** `brush` is one of the rule's pieces or tiles. */
  paint(index: number, brush: string, isFirst: boolean): void {
    const mark = this.stroke.markFor(this.cells[index], brush.charAt(0), isFirst);
    if (this.layout.shape.cells[index] !== FREE || this.cells[index] === mark) return;
    this.rubOut(this.tiles[index] ?? 0);
    this.cells[index] = mark;
    if (mark !== FREE && brush !== mark) this.growTile(index, mark, Number(brush.slice(1)));
    this.drawn = this.board;
    void this.judge();
  }

  /** A tile goes as a whole. */
  private rubOut(tile: number): void {
    this.tiles.forEach((other, k) => {
      if (tile && other === tile) [this.cells[k], this.tiles[k]] = [FREE, 0];
    });
    if (tile === this.openTile) this.openTile = 0;
  }

  private growTile(index: number, letter: string, whole: number): void {
    const goesOn = this.openTile && this.cells[this.tiles.indexOf(this.openTile)] === letter;
    const used = new Set(this.tiles);
    if (!goesOn) for (this.openTile = 1; used.has(this.openTile);) this.openTile++;
    this.tiles[index] = this.openTile;
    const size = this.tiles.filter((tile) => tile === this.openTile).length;
    if (size >= whole) this.openTile = 0;
  }

  private async judge(): Promise<void> {
    if (this.layout.isCropped) return;
    const version = ++this.version;
    const fields = { ...this.layout.fields, "drawing-rows": rowsText(this.board) };
    const reply = await quick.run("judge", fields);
    if (version !== this.version) return;
    this.reply = reply;
    this.changed();
  }

  words(search: Search | undefined): readonly [string, Tone] {
    const score = this.reply?.records.score;
    if (!score) return [this.reply ? sentence(this.reply.message) : "", "bad"];
    if (this.openTile) return ["Go on: this tile needs more cells.", "plain"];
    if (score.legal !== undefined) return [this.praise(BigInt(score.value ?? 0), search), "good"];
    const where = this.faults.map((at) => `(${String(at.row + 1)}, ${String(at.column + 1)})`);
    const places = where.length ? ` at (row, column) ${where.join(" ")}` : "";
    if (score.statement === undefined)
      return [sentence(`${this.reply?.message ?? ""}${places}`), "bad"];
    return [
      `The place${places} sees ${score.sees ?? ""}, which breaks “${score.statement}”.`,
      "bad",
    ];
  }

  private praise(value: bigint, search: Search | undefined): string {
    const legal = `Legal, with ${grouped(value)}.`;
    if (search?.best === undefined) return legal;
    if (!search.isSettled)
      return `${legal} The best that the search found has ${grouped(search.best)}.`;
    return value === search.best
      ? `${legal} That is optimal!`
      : `${legal} The optimum is ${grouped(search.best)}.`;
  }
}
