// Opens the built page in headless Chromium, and runs the native commands beside it.
import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const pageFile = resolve(root, "build/page/index.html");
export const pageUrl = pathToFileURL(pageFile).href;

export function launch(args = []) {
  const executablePath =
    process.env.CHROMIUM ??
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args });
}

const environment = { ...process.env, PATH: `${resolve(root, "build")}:${process.env.PATH}` };

/** Runs a program, with gridcert and gridcert-check on the PATH. */
export function run(program, args, input = "", options = {}) {
  return spawnSync(program, args, { input, encoding: "utf8", env: environment, ...options });
}

/** The fields of a link, as docs/page.md has them. */
export const linkTo = (fields) => `#${new URLSearchParams({ v: "1", ...fields })}`;

export const ruleFile = (name) => run("gridcert", ["rules", name]).stdout;

/** Notes in `window.shown` each value and badge that the page shows, with its board and the time. */
export function recordVerdicts() {
  window.shown = [];
  new MutationObserver(() => {
    const [value, badge] = ["value", "badge"].map((id) => document.getElementById(id)?.textContent);
    const board = document.getElementById("board")?.ariaLabel;
    const last = window.shown.at(-1);
    if (badge && (last?.value !== value || last?.badge !== badge))
      window.shown.push({ value, badge, board, time: performance.now() });
  }).observe(document, { subtree: true, childList: true });
}

/** Waits until no search runs, and gives the value and the badge. */
export async function verdict(page, timeout = 120_000) {
  const hasEnded = () =>
    !/Loading|Solving|Checking/.test(document.getElementById("badge").textContent);
  await page.waitForFunction(hasEnded, null, { timeout, polling: 50 });
  return [await page.textContent("#value"), await page.textContent("#badge")];
}

/** Follows a link in the open page, and waits until the page has taken it in. */
export function follow(page, fields) {
  return page.evaluate(
    (link) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => resolve(performance.now()), { once: true });
        location.hash = link;
      }),
    typeof fields === "string" ? fields : linkTo(fields),
  );
}
