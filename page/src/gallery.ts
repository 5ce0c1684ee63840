// Rules to start from. Each is a rule file as a user could write it, and is solved for its picture.
import { cellsOf } from "./cells";
import { svgElement } from "./dom";
import { drawFigure } from "./figure";
import { Layout, ruleOf, type Puzzle } from "./puzzle";
import { Runner } from "./runner";

export interface Example {
  readonly name: string;
  readonly question: string;
  readonly puzzle: Puzzle;
  /** The side of its picture. */
  readonly small: number;
  /** The same rule on the other lattice, where that takes more than a line `grid hex`. */
  readonly twin?: string;
  /** In place of that, the nearest rule on hexagons, which asks another question. */
  readonly kin?: string;
  readonly glyph?: string;
}

function on(side: number, rule: string, more: Partial<Puzzle> = {}): Puzzle {
  const board = { length: side, height: side, marks: new Map<number, string>() };
  return { rule, ...board, outline: "parallelogram", wrap: "none", ...more };
}

const RUN = "XXX\n\nX..\n.X.\n..X\n";
const HEX_RUN = "grid hex\nX X X\n";
const COVER = "fewest X\neach empty sees 1.. X by ";

export const FIRST_EXAMPLE: Example = {
  name: "No three in a row",
  question: "The most Xs with no three in a row",
  puzzle: on(9, RUN),
  small: 5,
  twin: HEX_RUN,
};

const EXAMPLES: readonly Example[] = [
  FIRST_EXAMPLE,
  {
    name: "Peaceful queens",
    question: "The most queens that do not attack each other",
    puzzle: on(8, "each X sees 0 X by queen\n"),
    kin: "grid hex\neach X sees 0 X by rook\n",
    small: 5,
    glyph: "♛",
  },
  {
    name: "Knights on guard",
    question: "The fewest knights that cover every cell",
    puzzle: on(8, `${COVER}knight\n`),
    small: 5,
    glyph: "♞",
  },
  {
    name: "Densest still life",
    question: "The most live cells in a still life",
    puzzle: on(
      10,
      "each X sees 2..3 X by king\neach empty sees not 3 X by king\n" +
        "each outside sees not 3 X by king\n",
    ),
    kin: "grid hex\neach X sees 2..3 X by grid\neach empty sees not 3 X by grid\n",
    small: 5,
    glyph: " ",
  },
  {
    name: "Pack T pieces",
    question: "The most T tetrominoes that fit",
    puzzle: on(7, "tile T\nTTT\n.T.\n"),
    kin: "grid hex\ntile T\nT T T\n T\n",
    small: 5,
  },
  {
    name: "Count domino tilings",
    question: "The most dominoes that fit",
    puzzle: on(8, "tile D\nDD\n"),
    small: 4,
    twin: "grid hex\ntile D\nD D\n",
  },
  {
    name: "Jam the L pieces",
    question: "The fewest L trominoes that leave no room for one more",
    puzzle: on(7, "fewest L\n__\n_.\n\ntile L\nLL\nL.\n"),
    kin: "grid hex\nfewest L\n_ _\n _\n\ntile L\nL L\n L\n",
    small: 5,
  },
  {
    name: "Kings on a torus",
    question: "The most kings that do not attack each other",
    puzzle: on(7, "each X sees 0 X by king\n", { wrap: "both" }),
    kin: "grid hex\neach X sees 0 X by grid\n",
    small: 5,
    glyph: "♚",
  },
  {
    name: "Cover a triangle",
    question: "The fewest Xs that touch every other cell",
    puzzle: on(12, `grid hex\n${COVER}grid\n`, { outline: "triangle" }),
    small: 5,
  },
  {
    name: "Rows of hexagons",
    question: "The most Xs with no three in a row",
    puzzle: on(5, HEX_RUN, { outline: "hexagon" }),
    small: 3,
    twin: RUN,
  },
  {
    name: "No plus sign",
    question: "The most Xs that form no plus sign",
    puzzle: on(11, ".X.\nXXX\n.X.\n"),
    kin: "grid hex\n X X\nX X X\n X X\n",
    small: 5,
  },
  {
    name: "Two kinds of piece",
    question: "The most pieces, if each A touches two Bs and no two Bs touch",
    puzzle: on(8, "pieces A B\neach A sees 2 B by king\neach B sees 0 B by king\n"),
    kin: "grid hex\npieces A B\neach A sees 2 B by grid\neach B sees 0 B by grid\n",
    small: 4,
  },
];

const HEX_LINE = "grid hex\n";

/** The example that has this rule, perhaps on the other lattice. */
export function exampleOf(rule: string): Example | undefined {
  const bare = (text: string) => text.replace(HEX_LINE, "").trim();
  const all = EXAMPLES.filter(
    ({ puzzle, twin }) => bare(puzzle.rule) === bare(rule) || twin === rule,
  );
  return all.find(({ puzzle }) => puzzle.rule === rule) ?? all[0];
}

/** The rule for the other lattice. A drawing of the user's own is theirs to redraw. */
export function onLattice(rule: string, isHex: boolean): string {
  const pairs = EXAMPLES.map(({ puzzle, twin, kin }) => [puzzle.rule, twin ?? kin]);
  const isWanted = (other?: string) => other?.startsWith(HEX_LINE) === isHex;
  const other = pairs.find((pair) => pair.includes(rule))?.find(isWanted);
  if (other) return other;
  return (isHex ? HEX_LINE : "") + rule.replace(/^[ \t]*grid[ \t]+(hex|square)[ \t]*(\n|$)/gim, "");
}

export class Gallery {
  private readonly cards = EXAMPLES.map((example) => ({
    example,
    button: document.createElement("button"),
    svg: svgElement("svg", { class: "grid", "aria-hidden": "true" }),
  }));

  constructor(parent: HTMLElement, choose: (example: Example) => void) {
    for (const { example, button, svg } of this.cards) {
      button.type = "button";
      button.append(svg, example.name);
      button.onclick = () => {
        choose(example);
      };
      parent.append(button);
    }
  }

  mark(current: Example | undefined): void {
    for (const { example, button } of this.cards) button.ariaPressed = String(example === current);
  }

  async illustrate(): Promise<void> {
    const runner = new Runner();
    for (const { example, svg } of this.cards) {
      const puzzle = { ...example.puzzle, length: example.small, height: example.small };
      const { rule } = (await runner.run("rule", { "rule-text": puzzle.rule })).records;
      const layout = new Layout(puzzle, ruleOf(rule ?? {}));
      const { board } = (await runner.run("solve", layout.fields)).records;
      const look = { isHex: layout.rule.isHex, wrap: layout.wrap, glyph: example.glyph };
      if (board) drawFigure(svg, { board: cellsOf(board), ...look });
    }
    runner.close();
  }
}
