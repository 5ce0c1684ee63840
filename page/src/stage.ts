// The card with the answer and the board: its search, its three modes and its downloads.
import { Attempt } from "./attempt";
import { Canvas, Stroke, type Painter } from "./canvas";
import {
  cellsOf,
  crop,
  FREE,
  heightOf,
  HOLE,
  KEPT_EMPTY,
  placeOf,
  rowsText,
  type Cells,
} from "./cells";
import { commandFor } from "./command";
import {
  button,
  byId,
  chosen,
  download,
  element,
  offer,
  sentence,
  setText,
  setTone,
  showText,
} from "./dom";
import { exampleOf } from "./gallery";
import type { Told } from "./messages";
import { Optima } from "./optima";
import { markKey, SHOWN_SIDE, type Layout, type Puzzle } from "./puzzle";
import { quick } from "./runner";
import { Search } from "./search";
import { questionOf, showRefusal, showVerdict, showWaiting, valueOf } from "./verdict";

/** After so long, the command is shown beside a search that goes on. */
const PATIENT_SECONDS = 10;

export class Stage {
  private readonly canvas = new Canvas(byId("board", SVGSVGElement), "The board");
  private readonly brushes = element("brushes");
  private readonly stroke = new Stroke();
  private layout: Layout | undefined;
  private search: Search | undefined;
  private optima: Optima | undefined;
  private attempt: Attempt | undefined;
  /** Ahead of those of the layout, while a stroke goes on. */
  private marks = new Map<number, string>();
  /** A board may have a million cells, and is drawn again with each new bound. */
  private readonly corners = new WeakMap<Told, Cells>();
  private hasShownCommand = false;
  private readonly changed = () => {
    this.draw();
  };

  /** `edit` gets the marks that the user has painted. */
  constructor(private readonly edit: (change: Partial<Puzzle>) => void) {
    element("modes").onchange = this.changed;
    const actions: Readonly<Record<string, () => unknown>> = {
      act: this.act.bind(this),
      previous: () => this.optima?.step(-1),
      next: () => this.optima?.step(1),
      count: () => this.optima?.act(),
      clear: this.clear.bind(this),
      "copy-best": this.copyBest.bind(this),
      "save-picture": this.savePicture.bind(this),
      "save-board": this.saveBoard.bind(this),
      "save-certificate": this.saveCertificate.bind(this),
    };
    for (const [id, action] of Object.entries(actions)) button(id).onclick = action;
    setInterval(() => {
      if (this.search?.isRunning) this.drawVerdict(this.search);
    }, 1000);
  }

  /** Drops the answer, which no longer is the puzzle's. With a reason, there is no puzzle. */
  forget(reason = ""): void {
    this.search?.abandon();
    this.optima?.abandon();
    this.search = this.optima = undefined;
    if (reason) showRefusal(reason);
    else showWaiting();
    element("elsewhere").hidden = Boolean(reason);
    setText(element("shared"), "");
    this.draw();
  }

  lay(layout: Layout): void {
    this.layout = layout;
    this.marks = new Map(layout.puzzle.marks);
    this.attempt = new Attempt(layout, this.attempt, this.changed);
    setText(element("question"), questionOf(layout));
    setText(element("command"), commandFor(layout));
    this.draw();
  }

  async solve(): Promise<void> {
    if (!this.layout) return;
    const search = (this.search = new Search(this.layout, this.changed));
    this.hasShownCommand = false;
    this.draw();
    await search.done;
    if (search !== this.search || !search.isSettled || search.best === undefined) return;
    this.optima = new Optima(search.layout, this.changed);
    this.draw();
  }

  private async act(): Promise<void> {
    if (this.search?.phase === "stopped") await this.solve();
    else if (this.search?.phase === "cited") await this.search.checkTheorem();
    else this.search?.stop();
  }

  private get mode(): string {
    return this.layout?.isCropped ? "best" : chosen(element("modes"));
  }

  private get best(): Told | undefined {
    return this.optima?.board ?? this.search?.board;
  }

  private drawVerdict(search: Search): void {
    showVerdict(search);
    const isSlow = search.isRunning && search.seconds > PATIENT_SECONDS;
    if (this.hasShownCommand || !(isSlow || ["too-large", "failed"].includes(search.phase))) return;
    this.hasShownCommand = byId("elsewhere", HTMLDetailsElement).open = true;
  }

  private draw(): void {
    const { layout, search, optima, attempt, mode } = this;
    if (search) this.drawVerdict(search);
    if (!layout || !attempt) return;
    for (const input of element("modes").querySelectorAll("input")) {
      input.disabled = layout.isCropped && input.value !== "best";
      input.checked = input.value === mode;
    }
    this.drawBoard(layout, attempt);
    const corner = `The top left ${String(SHOWN_SIDE)} cells each way. So large a board cannot be painted.`;
    showText(element("cropped"), layout.isCropped ? corner : "");

    element("optima").hidden = mode === "try" || mode === "paint";
    setText(element("tally"), optima?.words ?? "");
    showText(button("count"), optima?.action ?? "");
    button("previous").ariaDisabled = String(!optima?.hasPrevious);
    button("next").ariaDisabled = String(!optima?.hasNext);

    element("painting").hidden = mode === "best";
    if (mode !== "best") this.drawBrushes(layout, attempt);
    const hasBoard = mode === "try" ? attempt.text !== undefined : this.best !== undefined;
    button("save-picture").disabled = button("save-board").disabled = !hasBoard;
    button("save-certificate").disabled = search?.certificate === undefined;
  }

  private drawBrushes({ rule }: Layout, attempt: Attempt): void {
    const isTrying = this.mode === "try";
    const isAlone = (kind: string) => rule.tiles.filter((other) => other[0] === kind[0]).length < 2;
    const letters = [...rule.pieces, ...rule.tiles].map(
      (kind) => [kind, isAlone(kind) ? kind.charAt(0) : kind] as const,
    );
    const fixed = rule.pieces.map((letter) => [letter, `Fixed ${letter}`] as const);
    offer(
      this.brushes,
      isTrying ? letters : [[HOLE, "Hole"], ...fixed, [KEPT_EMPTY, "Keep empty"]],
    );
    this.brushes.hidden = isTrying && letters.length < 2;
    button("copy-best").hidden = !isTrying;
    button("copy-best").disabled = !this.best;
    const hint = ["Click or drag to paint; a second click rubs out.", "plain"] as const;
    const [words, tone] = isTrying ? attempt.words(this.search) : hint;
    setTone(element("judgement"), words, tone);
  }

  private drawBoard(layout: Layout, attempt: Attempt): void {
    const { shape, blank } = layout;
    const wrap = layout.isCropped ? "none" : layout.wrap;
    const look = {
      isHex: layout.rule.isHex,
      shape,
      wrap,
      glyph: exampleOf(layout.puzzle.rule)?.glyph,
    };
    if (this.mode === "paint") {
      this.canvas.show({ ...look, board: shape, blank }, this.paintShape(layout));
    } else if (this.mode === "try") {
      this.canvas.show(
        { ...look, board: attempt.board, faults: attempt.faults },
        (index, isFirst) => {
          attempt.paint(index, chosen(this.brushes), isFirst);
          this.draw();
        },
      );
    } else {
      const board = this.best ? this.corner(this.best, shape) : shape;
      const rows = layout.isCropped ? "" : `Its rows: ${rowsText(board).replaceAll("\n", ", ")}`;
      this.canvas.show({ ...look, board }, undefined, rows);
    }
  }

  private corner(told: Told, shape: Cells): Cells {
    const corner =
      this.corners.get(told) ??
      crop(cellsOf(told), { row: 0, column: 0 }, shape.length, heightOf(shape));
    this.corners.set(told, corner);
    return corner;
  }

  private paintShape(layout: Layout): Painter {
    return (index, isFirst) => {
      const { marks } = this;
      const key = markKey(placeOf(layout.shape, index));
      const mark = this.stroke.markFor(marks.get(key), chosen(this.brushes), isFirst);
      if (mark === FREE) marks.delete(key);
      else marks.set(key, mark);
      this.edit({ marks: new Map(marks) });
    };
  }

  private clear(): void {
    if (this.mode === "try") this.attempt?.copy(undefined);
    else this.edit({ marks: new Map() });
  }

  private copyBest(): void {
    if (this.best) this.attempt?.copy(cellsOf(this.best));
  }

  private fileName(ending: string): string {
    return `gridcert-${String(this.layout?.length)}x${String(this.layout?.height)}.${ending}`;
  }

  private save(ending: string, type: string, text: string | undefined): void {
    if (text === undefined) return;
    download(this.fileName(ending), type, text);
    const isPart = ending !== "cert" && !this.layout?.isSentWhole;
    setText(
      element("shared"),
      isPart ? "That is its top left corner; the command writes any part." : "",
    );
  }

  private async savePicture(): Promise<void> {
    const { layout, search, best } = this;
    const own = this.mode === "try" ? this.attempt?.board : undefined;
    const board = own ?? (best && cellsOf(best));
    if (!layout || !board) return;
    const verdict =
      search && `${search.isSettled ? "" : "Unproven: "}${layout.rule.goal}: ${valueOf(search)}`;
    const look = own ? { judged: "" } : { caption: verdict };
    const reply = await quick.run("picture", {
      ...layout.fields,
      ...look,
      "drawing-rows": rowsText(board),
    });
    this.save("svg", "image/svg+xml", reply.records.picture?.svg);
    if (reply.message) setText(element("shared"), sentence(reply.message));
  }

  private saveBoard(): void {
    this.save("txt", "text/plain", this.mode === "try" ? this.attempt?.text : this.best?.text);
  }

  private saveCertificate(): void {
    this.save("cert", "application/octet-stream", this.search?.certificate);
  }
}
