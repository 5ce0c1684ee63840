// Counting the optimal boards of a settled puzzle, and stepping through them.
import { grouped } from "./dom";
import { numberOf, Status, type Told } from "./messages";
import type { Layout } from "./puzzle";
import { Runner } from "./runner";

/** A count that takes longer waits until the user asks for it. */
const UNASKED_SECONDS = 3;
/** Each batch is a search of its own, so they are as large as a page can hold with ease. */
const BATCH_CELLS = 200_000;
const MOST_BATCH = 500;
const MOST_DIGITS = 24;

function amountOf(count: bigint): string {
  const digits = count.toString();
  if (digits.length <= MOST_DIGITS) return grouped(count);
  return `${digits.slice(0, 6)}… (${grouped(digits.length)} digits)`;
}

export class Optima {
  /** The place of the board that is shown; -1 while that is the search's own. */
  private index = -1;
  private readonly boards: Told[] = [];
  private hasAll = false;
  private count: bigint | undefined;
  private classes: bigint | undefined;
  private counter: Runner | undefined;
  private lister: Runner | undefined;
  private trouble = "";

  constructor(
    private readonly layout: Layout,
    private readonly changed: () => void,
  ) {
    if (!layout.isCropped)
      void this.countUp({ "set time-limit": UNASKED_SECONDS, "up-to-symmetry": "" });
  }

  get board(): Told | undefined {
    return this.boards[this.index];
  }

  get hasPrevious(): boolean {
    return this.index > 0;
  }

  get hasNext(): boolean {
    const known = this.hasAll ? BigInt(this.boards.length) : this.count;
    return known === undefined || (known > 1n && BigInt(this.index + 1) < known);
  }

  /** The label of the button that starts or stops the work; or none. */
  get action(): string {
    if (this.counter ?? this.lister) return "Stop";
    return this.count === undefined ? "Count them" : "";
  }

  get words(): string {
    const all = this.count === undefined ? "" : amountOf(this.count);
    if (this.lister && !this.board) return "Listing the optimal boards…";
    if (this.trouble) return this.trouble;
    if (this.board) return `Optimal board ${grouped(this.index + 1)}${all && ` of ${all}`}`;
    if (this.counter) return "Counting the optimal boards…";
    if (this.count === 1n) return "The only optimal board";
    const classes = this.classes === undefined ? "" : `; ${amountOf(this.classes)} up to symmetry`;
    return all ? `${all} optimal boards${classes}` : "There may be other optimal boards";
  }

  private async countUp(limits: Readonly<Record<string, string | number>>): Promise<string> {
    this.counter = new Runner();
    const { records, message } = await this.counter.runOnce("count", {
      ...this.layout.fields,
      ...limits,
    });
    this.count = numberOf(records.count?.boards);
    this.classes = numberOf(records.count?.classes);
    this.counter = undefined;
    this.changed();
    return message;
  }

  async act(): Promise<void> {
    if (this.counter ?? this.lister) {
      this.abandon();
      return;
    }
    this.trouble = "";
    const counted = this.countUp({});
    this.changed();
    const message = await counted;
    if (message) this.trouble = `Not counted: ${message}`;
    this.changed();
  }

  async step(way: 1 | -1): Promise<void> {
    if (this.lister || !(way > 0 ? this.hasNext : this.hasPrevious)) return;
    this.trouble = "";
    if (this.index + way === this.boards.length) await this.listMore();
    this.index = Math.min(this.index + way, this.boards.length - 1);
    this.changed();
  }

  private async listMore(): Promise<void> {
    const { fields, length, height } = this.layout;
    const skip = this.boards.length;
    const limit = Math.min(MOST_BATCH, Math.ceil(BATCH_CELLS / (length * height)));
    this.lister = new Runner();
    this.changed();
    const { status, message } = await this.lister.runOnce(
      "list",
      { ...fields, skip, limit },
      (told) => {
        if (told.kind === "board") this.boards.push(told);
      },
    );
    this.lister = undefined;
    this.hasAll = status === Status.ok && this.boards.length < skip + limit;
    if (status !== Status.ok && this.boards.length === skip)
      this.trouble = `Not listed: ${message}`;
  }

  abandon(): void {
    this.counter?.close();
    this.lister?.close();
  }
}
