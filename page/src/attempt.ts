// A board that the user fills in, and what the library says of it.
import { Stroke } from "./canvas";
import { FREE, KEPT_EMPTY, rowsText, type Cells, type Place } from "./cells";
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

  constructor(
    readonly layout: Layout,
    private readonly changed: () => void,
  ) {
    this.clear();
  }

  get board(): Cells {
    const tiles = this.layout.rule.tiles.size ? this.tiles : undefined;
    return { length: this.layout.length, cells: this.cells, tiles };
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

  clear(): void {
    const { length, cells } = this.layout.shape;
    this.copy({ length, cells: cells.map((cell) => cell.replace(KEPT_EMPTY, FREE)) });
  }

  copy(board: Cells): void {
    this.cells = [...board.cells];
    this.tiles = [...(board.tiles ?? board.cells.map(() => 0))];
    this.openTile = 0;
    void this.judge();
  }

  paint(index: number, brush: string, isFirst: boolean): void {
    const mark = this.stroke.markFor(this.cells[index], brush, isFirst);
    if (this.layout.shape.cells[index] !== FREE || this.cells[index] === mark) return;
    this.rubOut(index);
    this.cells[index] = mark;
    if (this.layout.rule.tiles.has(mark)) this.growTile(index, mark);
    void this.judge();
  }

  /** A tile goes as a whole. */
  private rubOut(index: number): void {
    const tile = this.tiles[index];
    this.tiles.forEach((other, k) => {
      if (tile && other === tile) [this.cells[k], this.tiles[k]] = [FREE, 0];
    });
    if (tile === this.openTile) this.openTile = 0;
  }

  private growTile(index: number, letter: string): void {
    const goesOn = this.openTile && this.cells[this.tiles.indexOf(this.openTile)] === letter;
    const used = new Set(this.tiles);
    if (!goesOn) for (this.openTile = 1; used.has(this.openTile);) this.openTile++;
    this.tiles[index] = this.openTile;
    const size = this.tiles.filter((tile) => tile === this.openTile).length;
    if (size === this.layout.rule.tiles.get(letter)) this.openTile = 0;
  }

  private async judge(): Promise<void> {
    if (this.layout.isCropped) return;
    const version = ++this.version;
    const fields = { ...this.layout.fields, "drawing-rows": rowsText(this.board) };
    const reply = await quick.run("judge", fields);
    if (version !== this.version) return;
    this.reply = reply;
    // A letter may have tiles of several sizes.
    if (reply.records.score?.legal !== undefined) this.openTile = 0;
    this.changed();
  }

  words(search: Search | undefined): readonly [string, Tone] {
    const score = this.reply?.records.score;
    if (!score) return [this.reply ? sentence(this.reply.message) : "", "bad"];
    if (score.legal !== undefined) return [this.praise(BigInt(score.value ?? 0), search), "good"];
    if (this.openTile) return ["Go on: this tile needs more cells.", "plain"];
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
