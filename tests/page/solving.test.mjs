// The page's answers, beside the command's; and what it shows on the way, and at a limit.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { after, describe, test } from "node:test";
import { follow, pageFile, ruleFile, run, verdict } from "./browser.mjs";
import { counted, downloaded, proves, session, shows } from "./session.mjs";

const pageTest = session();
const lastLine = (text) => text.trimEnd().split("\n").at(-1);
const history = (page) => page.evaluate(() => window.shown);

test("the page is one file of under 3 MB", () => {
  assert.ok(statSync(pageFile).size < 3e6);
});

pageTest(
  "it opens from disk on a solved example, with no network",
  async (page) => {
    await proves(page, 42);
    await shows(page, "question", /no three in a row, on the 9.×.9 board/);
    assert.equal(await counted(page), run("gridcert", ["count", "9", "9"]).stdout.trim());
    await page.waitForFunction(() => !document.querySelector("#gallery svg:not(:has(.piece))"));
  },
  { offline: true },
);

const host = createServer((_, response) => response.end(readFileSync(pageFile))).listen(
  0,
  "127.0.0.1",
);
after(() => host.close());
pageTest("it opens from a static host", (page) => proves(page, 42), {
  url: () => `http://127.0.0.1:${host.address().port}/`,
});

const SQUARE_RULES = `run:3 run:4 knights queens block:2x2 polyominoes:3 total:grid cover:knight
  attack:king avoid:T4 pack:L3 pack:S4 jam:I2 life`.split(/\s+/);
const OWN_RULES = [
  "each cell sees 1 X by grid\n",
  "pieces A B\nmost 2 A + 3 B\neach A sees 1.. B by king\neach B sees 0 B by king\n",
  "fewest X\nturn none\n__\n_.\n",
];
const HEX_RULES = ["X X X\n", "fewest X\neach empty sees 1.. X by grid\n", "tile T\n T\nT T\n"];

function seededPuzzle(number) {
  let state = 1 + number * 7919;
  const below = (end) => (state = (state * 48271) % 2147483647) % end;
  const rules = [
    ...SQUARE_RULES.map(ruleFile),
    ...OWN_RULES,
    ...HEX_RULES.map((r) => `grid hex\n${r}`),
  ];
  const rule = rules[number % rules.length];
  const isHex = rule.includes("grid hex");
  const [length, height] = [4 + below(6), 3 + below(5)];
  if (isHex && number % 3) {
    const [outline, side] = number % 3 === 1 ? ["triangle", length] : ["hexagon", 2 + below(3)];
    return { link: { size: side, outline, rule }, words: [`--${outline}`, String(side)] };
  }
  const wrap = isHex || below(2) ? "none" : ["length", "height", "both"][below(3)];
  const link = { size: `${length}x${height}`, wrap, rule };
  if (number % 2) return { link, words: [link.size, "--wrap", wrap] };
  const rows = Array.from({ length: height }, () =>
    Array.from({ length }, () => "##_.............."[below(16)]).join(""),
  );
  if (!/tile|pieces/.test(rule)) rows[1] = `X${rows[1].slice(1)}`;
  const shape = rows.map((row, k) => (isHex ? " ".repeat(height - k) + [...row].join(" ") : row));
  link.cells = rows.join("-").replaceAll("#", "o");
  return { link, words: ["--shape", "/dev/fd/3", "--wrap", wrap], shape: shape.join("\n") };
}

/** The rule is on descriptor 4, and the shape on 3. */
function command(words, { link, shape = "" }, input) {
  const script = 'gridcert "${@:3}" --rule /dev/fd/4 --json 3<<<"$1" 4<<<"$2"';
  const done = run("bash", ["-c", script, "bash", shape, link.rule, ...words], input);
  assert.equal(done.status, 0, done.stderr);
  return JSON.parse(done.stdout);
}

pageTest("on 30 seeded puzzles it agrees with the command and the native checker", async (page) => {
  const values = new Set();
  for (let number = 0; number < 30; number++) {
    const puzzle = seededPuzzle(number);
    const { value, count } = command(["count", ...puzzle.words], puzzle);
    assert.equal(command(["solve", ...puzzle.words], puzzle).value, value);
    values.add(value);
    await follow(page, puzzle.link);
    await proves(page, value ?? "None");
    const checked = run("gridcert-check", ["-"], await downloaded(page, "save-certificate"));
    assert.match(lastLine(checked.stdout), new RegExp(`^s VERIFIED .* = ${value ?? "none"}$`));
    const shown = run("sh", ["-c", await page.textContent("#command")]);
    assert.equal(lastLine(shown.stdout), value === null ? "s INFEASIBLE" : `s OPTIMAL ${value}`);
    if (value === null) continue;
    const board = await downloaded(page, "save-board");
    assert.equal(command(["score", "-", ...puzzle.words], puzzle, board).gap, "0");
    assert.equal(await counted(page), count);
  }
  assert.ok(values.has(null) && values.size > 12);
});

const LIFE = { size: "30x30", rule: ruleFile("life") };

pageTest(
  "the board and both bounds improve as it solves, and Stop keeps them",
  async (page) => {
    const bounds = async () =>
      (await history(page)).map(({ value }) => value.split(" to ").map(Number)).filter((b) => b[1]);
    const countOf = (all, end) => new Set(all.map((pair) => pair[end])).size;
    for (let all = []; countOf(all, 0) < 3 || countOf(all, 1) < 6; all = await bounds())
      await page.waitForTimeout(50);
    const [lower, upper] = (await bounds()).at(-1);
    await page.click("#act");
    const [value, badge] = await verdict(page);
    const [best, bound] = value.split(" to ").map(Number);
    assert.equal(badge, "Stopped");
    assert.ok(
      lower <= best && best < bound && bound <= upper,
      `${value} after ${lower} to ${upper}`,
    );
    assert.ok(new Set((await history(page)).map((shown) => shown.board)).size > 3);
    assert.ok((await history(page)).every((shown) => shown.badge !== "Proven"));

    assert.equal((await downloaded(page, "save-board")).match(/X/g).length, best);
    assert.match(await downloaded(page, "save-picture"), new RegExp(`Unproven: most X: ${value}`));
    const checked = run("gridcert-check", ["-"], await downloaded(page, "save-certificate"));
    assert.match(lastLine(checked.stdout), new RegExp(`^s BOUNDS .*${best}\\D+${bound}$`));

    await page.getByRole("button", { name: "Solve again" }).click();
    await shows(page, "badge", /Solving/);
    await page.getByRole("button", { name: "Peaceful queens" }).click();
    await proves(page, 8);
  },
  { link: LIFE },
);

pageTest(
  "a theorem's value is not called proven until the checker here has seen that",
  async (page) => {
    const side = 2147483647n;
    const value = ((side * side + 7n * side) / 14n - 2n).toLocaleString("en");
    assert.deepEqual(await verdict(page), [value, "By theorem"]);
    await shows(page, "cropped", /top left 64 cells/);
    assert.ok(await page.getByLabel("Paint the board").isDisabled());
    assert.equal((await downloaded(page, "save-board")).match(/[X.]/g).length, (1000 * 1001) / 2);
    assert.match(await downloaded(page, "save-picture"), /^<svg/);
    await page.getByRole("button", { name: "Check it here" }).click();
    await proves(page, value);
  },
  {
    link: { size: "2147483647", outline: "triangle", rule: `grid hex\n${ruleFile("cover:grid")}` },
  },
);

pageTest(
  "a puzzle that is too large has bounds, and shows its command",
  async (page) => {
    const [value, badge] = await verdict(page);
    assert.match(`${value} ${badge}`, /^[\d,]+ to [\d,]+ Undecided$/);
    await shows(page, "detail", /too large/);
    assert.ok(await page.isVisible("#command"));
    await shows(page, "command", /^gridcert prove 5000 5000 --rule - <<'end'\neach X sees 2\.\.3/);
  },
  { link: { ...LIFE, size: "5000x5000" } },
);

describe("in a browser that refuses more than 96 MiB", () => {
  session(["--js-flags=--wasm-max-mem-pages=1536"])(
    "it gives bounds and a message",
    async (page) => {
      const [value, badge] = await verdict(page);
      const [best, bound] = value.split(" to ").map(Number);
      assert.ok(badge === "Undecided" && best > 0 && bound > best, `${value} ${badge}`);
      await shows(page, "detail", /run out of memory/);
      assert.equal((await downloaded(page, "save-board")).match(/X/g).length, best);
      await page.getByRole("button", { name: "Peaceful queens" }).click();
      await proves(page, 8);
    },
    { link: LIFE },
  );
});

pageTest(
  "at its own memory limit it gives bounds and a message too",
  async (page) => {
    assert.match((await verdict(page)).join(" "), /^[\d,]+ to [\d,]+ Undecided$/);
    await shows(page, "detail", /more than the 384 MiB/);
  },
  { link: { size: "700x700", rule: ruleFile("pack:L3") }, isMobile: true, hasTouch: true },
);
