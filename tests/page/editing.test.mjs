// Setting a puzzle and playing with it: by mouse, by touch and by keyboard.
import assert from "node:assert/strict";
import { follow, ruleFile, run, verdict } from "./browser.mjs";
import {
  choose,
  clickCells,
  counted,
  downloaded,
  placeOf,
  proves,
  session,
  shows,
} from "./session.mjs";

const pageTest = session();
const solved = (words, input) =>
  run("gridcert", ["solve", ...words.split(" ")], input).stdout.trim();

pageTest("each rule of the gallery is solved, and is the rule that it says", async (page) => {
  const commands = {
    "Peaceful queens": "8 8 --rule queens",
    "Knights on guard": "8 8 --rule cover:knight",
    "Densest still life": "10 10 --rule life",
    "Pack T pieces": "7 7 --rule pack:T4",
    "Count domino tilings": "8 8 --rule pack:I2",
    "Jam the L pieces": "7 7 --rule jam:L3",
    "Kings on a torus": "7 7 --rule kings --wrap both",
    "Cover a triangle": "--triangle 12 --rule cover:grid",
    "Rows of hexagons": "--hexagon 5",
    "No plus sign": "11 11 --rule avoid:X5",
    "Two kinds of piece": "8 8 --rule -",
    "No three in a row": "9 9",
  };
  assert.equal(await page.locator("#gallery button").count(), Object.keys(commands).length);
  for (const [name, words] of Object.entries(commands)) {
    await page.getByRole("button", { name }).click();
    await proves(page, solved(words, await page.inputValue("#rule")));
    assert.ok((await page.getByRole("button", { pressed: true }).textContent()).endsWith(name));
  }
});

pageTest("the size, the wrap and the lattice are set, and a bad size is named", async (page) => {
  await page.getByLabel("Columns").fill("7");
  await page.getByLabel("Rows", { exact: true }).fill("5");
  await proves(page, solved("7 5"));
  await page.getByLabel("Joined edges").selectOption("Left and right");
  await proves(page, solved("7 5 --wrap length"));
  await page.selectOption("#outline", "Hexagons");
  await proves(page, solved("7 5 --wrap length --run 3 --rule -", "grid hex"));
  await page.selectOption("#outline", "Hexagons, in a triangle");
  await proves(page, solved("--triangle 7"));
  await page.selectOption("#outline", "Squares");
  await page.getByRole("button", { name: "Knights on guard" }).click();
  await proves(page, solved("7 5 --wrap length --rule cover:knight"));
  for (const side of ["0", "2.5", "2147483648"]) {
    await page.getByLabel("Columns").fill(side);
    await shows(page, "detail", new RegExp(`whole number from 1 to 2,147,483,647, not ${side}`));
    assert.ok(await page.isDisabled("#save-certificate"));
  }
});

pageTest(
  "holes and fixed cells are painted, and rubbed out",
  async (page) => {
    await choose(page, "Paint the board");
    await page.mouse.move(...(await placeOf(page, "board", 0, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, "board", 0, 3)), { steps: 1 });
    await page.mouse.up();
    await clickCells(page, "board", [[0, 1]]);
    await choose(page, "Keep empty");
    await clickCells(page, "board", [[3, 0]]);
    await choose(page, "Fixed X");
    await clickCells(page, "board", [
      [2, 2],
      [2, 3],
    ]);
    await proves(page, solved("--shape -", "#.##.\n.....\n..XX.\n_....\n"));
    assert.match(await downloaded(page, "save-board"), /^#.##.\n.....\n.\.XX\.\n\.....\n$/);
    await clickCells(page, "board", [[2, 4]]);
    await shows(page, "detail", /^The required Xs already form a run of 3/);
    await page.getByRole("button", { name: "Clear" }).click();
    await proves(page, solved("5 4"));
  },
  { link: { size: "5x4", rule: ruleFile("run:3") } },
);

pageTest("a pattern is drawn, on squares and on hexagons", async (page) => {
  await page.getByText("Draw a pattern to forbid").click();
  await clickCells(page, "pad", [
    [1, 1],
    [1, 2],
    [1, 3],
    [2, 2],
  ]);
  await page.getByRole("button", { name: "Forbid only this" }).click();
  assert.equal(await page.inputValue("#rule"), "XXX\n.X.\n");
  await proves(page, solved("9 9 --rule avoid:T4"));
  await clickCells(page, "pad", [[4, 4]]);
  await choose(page, "Empty");
  await clickCells(page, "pad", [
    [3, 4],
    [2, 4],
  ]);
  await page.getByRole("button", { name: "Add it to the rule" }).click();
  await proves(page, solved("9 9 --rule -", "XXX\n.X.\n\n__X\n"));

  await page.getByRole("button", { name: "Rows of hexagons" }).click();
  await verdict(page);
  await choose(page, "X");
  await clickCells(
    page,
    "pad",
    [
      [1, 1],
      [2, 1],
      [2, 2],
    ],
    true,
  );
  await page.getByRole("button", { name: "Forbid only this" }).click();
  await proves(page, solved("--hexagon 5 --rule -", "grid hex\n X\nX X\n"));
});

pageTest("statements are typed, and an error shows at its line", async (page) => {
  await page.fill("#rule", "fewest X\n\neach empty sees 1.. X by kign\n");
  await shows(page, "rule-error", /^Line 3: 'kign' stands where a move/);
  assert.deepEqual(await verdict(page), ["?", "No puzzle"]);
  const [flaw, text] = await Promise.all(
    ["#flaw", "#rule"].map((id) => page.locator(id).boundingBox()),
  );
  assert.equal(Math.floor((flaw.y - text.y) / flaw.height), 2);
  await page.fill("#rule", "fewest X\n\neach empty sees 1.. X by king\n");
  await proves(page, 9);
  assert.ok(await page.isHidden("#rule-error"));
  await shows(page, "question", /^The fewest Xs under your rule/);
});

pageTest(
  "a board of one's own shows what it breaks",
  async (page) => {
    await proves(page, 6);
    await choose(page, "Try your own");
    await clickCells(page, "board", [
      [0, 0],
      [1, 1],
    ]);
    await shows(page, "judgement", /^Legal, with 2\. The optimum is 6\./);
    await clickCells(page, "board", [[2, 2]]);
    await shows(page, "judgement", /run of 3 at \(row, column\) \(1, 1\) \(2, 2\) \(3, 3\)/);
    assert.equal((await page.getAttribute("#board .fault", "d")).match(/M/g).length, 3);
    const picture = run(
      "gridcert",
      ["score", "-", "--svg", "-"],
      await downloaded(page, "save-board"),
    );
    assert.equal(await downloaded(page, "save-picture"), picture.stdout);
    await page.getByRole("button", { name: "Copy the best" }).click();
    await shows(page, "judgement", /That is optimal/);

    await page.fill("#rule", "fewest X\neach empty sees 1.. X by king");
    await page.getByRole("button", { name: "Clear" }).click();
    await clickCells(page, "board", [[0, 0]]);
    await shows(
      page,
      "judgement",
      /\(1, 3\) sees 0, which breaks “each empty sees 1\.\. X by king”/,
    );

    await page.fill("#rule", ruleFile("pack:L3"));
    await proves(page, 2);
    await clickCells(page, "board", [
      [0, 0],
      [0, 1],
    ]);
    await shows(page, "judgement", /needs more cells/);
    await clickCells(page, "board", [[0, 2]]);
    await shows(page, "judgement", /wrong shape/);
    await clickCells(page, "board", [
      [0, 2],
      [0, 0],
      [0, 1],
      [1, 0],
      [1, 1],
      [1, 2],
      [2, 2],
    ]);
    await shows(page, "judgement", /^Legal, with 2\. That is optimal/);
  },
  { link: { size: "3x3", rule: ruleFile("run:3") } },
);

pageTest(
  "the optimal boards are counted, and stepped through",
  async (page) => {
    assert.equal(await counted(page), "980");
    const boards = await page.evaluate(async () => {
      const [next, tally, board] = ["next", "tally", "board"].map((id) =>
        document.getElementById(id),
      );
      const seen = [];
      while (next.ariaDisabled === "false") {
        next.click();
        while (!tally.textContent.includes(`board ${seen.length + 1} of`))
          await new Promise((wake) => setTimeout(wake));
        seen.push(board.ariaLabel.split(": ")[1].replaceAll(", ", "\n"));
      }
      return seen;
    });
    const listed = run("gridcert", "board 7 7 --rule kings --wrap both --all".split(" ")).stdout;
    assert.deepEqual([...boards].sort(), listed.trim().split("\n\n").sort());
    await page.click("#previous");
    await shows(page, "tally", /^Optimal board 979 of 980/);
    assert.equal(await downloaded(page, "save-board"), `${boards[978]}\n`);
  },
  { link: { size: "7x7", wrap: "both", rule: ruleFile("kings") } },
);

pageTest(
  "the classes are counted too, and a long count can be stopped",
  async (page) => {
    await shows(page, "tally", /^4 optimal boards; 1 up to symmetry/);
    await follow(page, { size: "40x40", rule: ruleFile("run:3") });
    await page.getByRole("button", { name: "Count them" }).click();
    await shows(page, "tally", /^Counting/);
    await page.click("#count");
    await shows(page, "tally", /^Not counted: interrupted/);
  },
  { link: { size: "6x6", rule: ruleFile("queens") } },
);

pageTest(
  "a count past 64 bits is exact",
  async (page) => {
    assert.equal(await counted(page), String(2n ** 75n));
  },
  { link: { size: "15x5", rule: "most 0 X\neach X sees ..8 X by king" } },
);

pageTest("all of it works by keyboard", async (page) => {
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    for (
      let k = 0;
      !(await page.evaluate((s) => document.activeElement.matches(s), selector));
      k++
    ) {
      assert.ok(k < 80, `Tab does not reach ${selector}`);
      await press("Tab");
    }
  };
  await proves(page, 42);
  await tabTo("#length");
  await press("4 Tab 3");
  await proves(page, solved("4 3"));
  await tabTo("#next");
  await press("Enter");
  await shows(page, "tally", /^Optimal board 1/);
  await tabTo("#modes input");
  await press("ArrowRight Tab ArrowDown ArrowRight Space");
  await proves(page, solved("--shape -", "....\n.#..\n....\n"));
  assert.equal(await page.textContent("#board + p"), "Row 2, column 2: a hole");
  await press("Shift+Tab ArrowRight Tab ArrowUp Enter");
  await shows(page, "judgement", /^Legal, with 1\./);
  await tabTo("#drawing summary");
  await press("Enter Tab Space ArrowRight Space");
  await tabTo("#forbid-only");
  await press("Enter");
  await proves(page, solved("--shape - --rule straight:2", "....\n.#..\n....\n"));
  assert.equal(await page.evaluate(() => document.activeElement.id), "forbid-only");
  await tabTo("#gallery button:nth-child(2)");
  await press("Space");
  await proves(page, solved("--shape - --rule queens", "....\n.#..\n....\n"));
});

pageTest(
  "it fits a small phone, and takes taps",
  async (page) => {
    await proves(page, 42);
    for (const summary of await page.locator("summary").all()) await summary.tap();
    await page.getByRole("button", { name: "Rows of hexagons" }).tap();
    await proves(page, 42);
    await page.getByLabel("Paint the board").tap();
    const place = await placeOf(page, "board", 0, 0, true);
    await page.touchscreen.tap(...place);
    await shows(page, "question", /painted hexagon/);
    await verdict(page);
    const [, top] = await placeOf(page, "board", 0, 0, true);
    assert.ok(Math.abs(top - place[1]) < 2, "the board has moved under the finger");
    await page.fill("#length", "2147483647");
    await page.selectOption("#outline", "Squares");
    await verdict(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  },
  { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true },
);

pageTest("each rule of the gallery has a form on the other lattice", async (page) => {
  for (const button of await page.locator("#gallery button").all()) {
    await button.click();
    await verdict(page);
    const [rule, outline] = [await page.inputValue("#rule"), await page.inputValue("#outline")];
    await page.fill("#length", "4");
    await page.selectOption("#outline", outline === "squares" ? "parallelogram" : "squares");
    assert.equal((await verdict(page))[1], "Proven", rule);
    await page.selectOption("#outline", outline);
    assert.equal(await page.inputValue("#rule"), rule);
  }
});

pageTest(
  "no work is lost to a new size, a fault in the rule, or the gallery",
  async (page) => {
    const rule = await page.inputValue("#rule");
    await proves(page, 9);
    await choose(page, "Try your own");
    await page.getByRole("button", { name: "Copy the best" }).click();
    await shows(page, "judgement", /That is optimal/);
    await page.getByRole("button", { name: "Clear" }).click();
    await choose(page, "D3");
    await clickCells(page, "board", [
      [0, 0],
      [0, 1],
      [0, 2],
    ]);
    await choose(page, "A");
    await clickCells(page, "board", [[1, 0]]);
    await shows(page, "judgement", /^Legal, with 2\./);
    await page.fill("#length", "2");
    await shows(page, "judgement", /^Legal, with 1\./);
    await page.fill("#length", "3");
    await shows(page, "judgement", /^Legal, with 2\./);

    await page.fill("#rule", `${rule}\nwrong`);
    await shows(page, "badge", /No puzzle/);
    await shows(page, "judgement", /cell 1 is 'w'/);
    assert.ok(await page.isHidden("#elsewhere"));
    await choose(page, "Paint the board");
    await clickCells(page, "board", [
      [0, 0],
      [1, 1],
      [0, 0],
    ]);
    await page.getByRole("button", { name: "Kings on a torus" }).click();
    await proves(page, 10);
    await page.goBack();
    await shows(page, "rule-error", /^Line 8: cell 1 is 'w'/);
    await page.fill("#rule", rule);
    await proves(page, 8);
    await shows(page, "command", /\.\.\.\n\.#\.\n\.\.\.\nend$/);
  },
  { link: { size: "3x3", rule: "pieces A\ntile D\nDD\n\ntile D\nDDD\n" } },
);
