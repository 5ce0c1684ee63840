// What the page's tests share: one browser for a file, and a fresh page for each test.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { launch, linkTo, pageUrl, recordVerdicts, verdict } from "./browser.mjs";

/** Gives a function that declares a test. Its page may make no request, and log no error. */
export function session(browserArguments) {
  let browser;
  before(async () => {
    browser = await launch(browserArguments);
  });
  after(() => browser.close());
  return (name, body, { link, url = pageUrl, ...options } = {}) =>
    test(name, { timeout: 600_000 }, async () => {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 1000 },
        ...options,
      });
      const page = await context.newPage();
      page.setDefaultTimeout(60_000);
      const address = typeof url === "function" ? url() : url;
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`));
      context.on("request", (request) => {
        if (!request.url().startsWith(address) && !/^(blob|data):/.test(request.url()))
          faults.push(`a request: ${request.url()}`);
      });
      try {
        await page.addInitScript(recordVerdicts);
        await page.goto(address + (link ? linkTo(link) : ""));
        await body(page);
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    });
}

/** Waits until an element's text matches, and gives the match. */
export async function shows(page, id, pattern) {
  const matches = ([id, source]) =>
    new RegExp(source).test(document.getElementById(id).textContent);
  await page.waitForFunction(matches, [id, pattern.source], { polling: 20 }).catch(() => undefined);
  const text = await page.textContent(`#${id}`);
  assert.match(text, pattern);
  return pattern.exec(text);
}

export async function proves(page, value) {
  assert.deepEqual(await verdict(page), [String(value), "Proven"]);
}

/** The number of optimal boards. On a busy machine the page waits to be asked for it. */
export async function counted(page) {
  await shows(page, "tally", /optimal board(?!s…)/);
  if (await page.isVisible("#count")) await page.click("#count");
  const [, boards = "1"] = await shows(page, "tally", /^([\d,]+) optimal|^The only/);
  return boards.replaceAll(",", "");
}

export async function downloaded(page, id) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#${id}`)]);
  return readFileSync(await download.path(), "utf8");
}

/** The place of a cell on the screen. */
export async function placeOf(page, id, row, column, isHex = false) {
  await page.locator(`#${id}`).scrollIntoViewIfNeeded();
  const [x, y] = isHex ? [column - row / 2, (row * Math.sqrt(3)) / 2] : [column, row];
  return page.evaluate(
    ([id, x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(document.getElementById(id).getScreenCTM());
      return [point.x, point.y];
    },
    [id, x, y],
  );
}

export async function clickCells(page, id, cells, isHex) {
  for (const [row, column] of cells)
    await page.mouse.click(...(await placeOf(page, id, row, column, isHex)));
}

export const choose = (page, label) =>
  page.getByLabel(label, { exact: true }).filter({ visible: true }).check();

/** Drops a file on the page, and gives the badge and the report once it is checked. */
export function drop(page, name, text) {
  return page.evaluate(
    async ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([typeof text === "number" ? new Uint8Array(text) : text], name),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      const read = (id) => document.getElementById(id).textContent;
      while (read("check-badge") === "Checking") await new Promise((wake) => setTimeout(wake, 5));
      return [read("check-badge"), read("check-report")];
    },
    [name, text],
  );
}
