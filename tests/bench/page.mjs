// The page's size, its first answer, and its times against the command's on one thread.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as browsing from "../page/browser.mjs";

const { follow, launch, pageFile, pageUrl, recordVerdicts, ruleFile, run, verdict } = browsing;

const BOARDS = [
  ["queens", "14x14"],
  ["avoid:T4", "15x15"],
  ["run:3", "15x15"],
  ["jam:L3", "12x12"],
  ["pack:T4", "13x13"],
  ["cover:grid", "20x20"],
  ["run:4", "30x30"],
  ["life", "18x18"],
  ["run:3", "20x20", "both"],
  ["cover:grid", "18x18", "both"],
  ["cover:knight", "17x17"],
  ["run:6", "15x15"],
  ["cover:queen", "9x9"],
].filter(([rule]) => new RegExp(process.argv[2]).test(rule));
const MOST_SECONDS = 60;

async function openPage(browser) {
  const page = await browser.newPage();
  await page.addInitScript(recordVerdicts);
  await page.goto(pageUrl);
  await verdict(page);
  return page;
}

const lastTime = (page) => page.evaluate(() => window.shown.at(-1).time);

async function firstAnswer() {
  const browser = await launch();
  // A browser that has just started is busy with itself.
  await (await browser.newPage()).waitForTimeout(2000);
  const time = await lastTime(await openPage(browser));
  await browser.close();
  return time;
}

function nativeSeconds(rule, size, wrap, more) {
  const folder = mkdtempSync(join(tmpdir(), "gridcert-"));
  const limits = ["--threads", "1", "--memory-limit", "1024", "--time-limit", String(MOST_SECONDS)];
  const puzzle = [size, "--rule", rule, "--wrap", wrap, "-o", join(folder, "a.cert")];
  const began = performance.now();
  const { status } = run("gridcert", ["prove", ...puzzle, ...limits, ...more]);
  const seconds = (performance.now() - began) / 1000;
  rmSync(folder, { recursive: true });
  return status === 0 ? seconds : NaN;
}

// Each board has a new browser, whose compiler has yet to warm up.
async function pageSeconds(rule, size, wrap) {
  const browser = await launch();
  const page = await openPage(browser);
  await page.waitForTimeout(2000);
  await page.evaluate(() => {
    window.longestTask = 0;
    new PerformanceObserver((list) => {
      window.longestTask = Math.max(
        window.longestTask,
        ...list.getEntries().map((t) => t.duration),
      );
    }).observe({ type: "longtask" });
  });
  const began = await follow(page, { size, wrap, rule: ruleFile(rule) });
  const [, badge] = await verdict(page, 1000 * MOST_SECONDS).catch(() => []);
  const seconds = badge === "Proven" ? ((await lastTime(page)) - began) / 1000 : NaN;
  const longestTask = await page.evaluate(() => window.longestTask);
  await browser.close();
  return { seconds, longestTask };
}

const shown = (number, digits) => (Number.isNaN(number) ? "-" : number.toFixed(digits));

const times = [];
while (times.length < 5) times.push(await firstAnswer());
times.sort((a, b) => a - b);
console.log(
  `${statSync(pageFile).size} bytes; the first answer after ${times.map(Math.round)} ms\n`,
);
console.log(
  "| Board | Command, s | Without `sat` and `ilp` | Page, s | Ratio | To the same engines |",
);
console.log("| --- | --- | --- | --- | --- | --- |");
let longest = 0;
for (const [rule, size, wrap = "none"] of BOARDS) {
  const native = nativeSeconds(rule, size, wrap, []);
  const alike = nativeSeconds(rule, size, wrap, ["--set", "sat=0", "--set", "ilp=0"]);
  const { seconds, longestTask } = await pageSeconds(rule, size, wrap);
  longest = Math.max(longest, longestTask);
  const name = `\`${rule}\` ${size}${wrap === "none" ? "" : " torus"}`;
  const ratios = [native, alike].map((other) => shown(seconds / other, 1));
  console.log(
    `| ${[name, ...[native, alike, seconds].map((s) => shown(s, 2)), ...ratios].join(" | ")} |`,
  );
}
console.log(`\nThe page's own thread was busy for at most ${Math.max(50, longest)} ms at a time.`);
