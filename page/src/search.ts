// One search for a puzzle's optimum, from its start to its verdict.
import { numberOf, Status, type Told } from "./messages";
import type { Layout } from "./puzzle";
import { Runner, type Reply } from "./runner";

export type Phase =
  | "solving"
  /** The user has stopped it, and the checker is confirming the bound that it had reached. */
  | "stopping"
  | "proven"
  /** The value is a built-in theorem's. The checker has not seen that theorem in this page. */
  | "cited"
  | "checking-theorem"
  /** The user has stopped it. */
  | "stopped"
  /** A limit has. */
  | "too-large"
  /** The browser has refused memory, or the library has met a fault of its own. */
  | "failed"
  | "refused";

// After Stop the checker may take as long as it needs; a second Stop ends it.
const GRACE_MILLISECONDS = 2 ** 31 - 1;

export class Search {
  phase: Phase = "solving";
  /** The value of the best board, and the checked bound on any. Both are missing if none is legal. */
  best: bigint | undefined;
  bound: bigint | undefined;
  /** The bound that an engine says it could prove by now. */
  reached: bigint | undefined;
  board: Told | undefined;
  certificate: string | undefined;
  /** The library's, if it has not given an optimum. */
  message = "";
  readonly done: Promise<void>;
  private runner = new Runner();
  private readonly started = performance.now();

  constructor(
    readonly layout: Layout,
    private readonly changed: () => void,
  ) {
    const fields = {
      ...layout.fields,
      watch: "",
      certificate: "",
      "set grace": GRACE_MILLISECONDS,
    };
    const watch = (told: Told) => {
      this.hear(told);
    };
    this.done = this.runner.runOnce("solve", fields, watch).then((reply) => {
      this.conclude(reply);
    });
  }

  get isRunning(): boolean {
    return this.phase === "solving" || this.phase === "stopping";
  }

  get isSettled(): boolean {
    return ["proven", "cited", "checking-theorem"].includes(this.phase);
  }

  get seconds(): number {
    return (performance.now() - this.started) / 1000;
  }

  private hear(told: Told): void {
    if (told.kind === "board") this.board = told;
    if (told.kind !== "standing" && told.kind !== "answer") return;
    const [best, bound] = this.layout.rule.isFewest ? ["upper", "lower"] : ["lower", "upper"];
    this.best = numberOf(told[best]);
    this.bound = numberOf(told[bound]);
    if (told.kind === "standing") this.reached = numberOf(told.reached);
    this.certificate = told.certificate;
    this.changed();
  }

  private conclude({ status, message, records }: Reply): void {
    this.message = message;
    if (status === Status.ok)
      this.phase = records.answer?.["cites-theorem"] === undefined ? "proven" : "cited";
    else if (status === Status.badInput) this.phase = "refused";
    else if (status !== Status.undecided) this.phase = "failed";
    else this.phase = this.phase === "stopping" ? "stopped" : "too-large";
    this.changed();
  }

  stop(): void {
    if (this.phase !== "solving") {
      this.runner.close();
      return;
    }
    this.phase = "stopping";
    this.runner.cancel();
    this.changed();
  }

  /** Has the checker verify the cited theorem too. */
  async checkTheorem(): Promise<void> {
    this.phase = "checking-theorem";
    this.changed();
    this.runner = new Runner();
    const { status, message } = await this.runner.runOnce("check", {
      certificate: this.certificate,
    });
    this.phase = status === Status.ok ? "proven" : "cited";
    this.message = message;
    this.changed();
  }

  abandon(): void {
    this.runner.close();
  }
}
