// Takes the manual's pictures of the page again.
import { join } from "node:path";
import { launch, pageUrl, root } from "./browser.mjs";
import { counted } from "./session.mjs";

const browser = await launch();
for (const [name, example, options] of [
  ["page", "Knights on guard", { viewport: { width: 1120, height: 950 } }],
  ["page-phone", "Pack T pieces", { viewport: { width: 390, height: 844 }, isMobile: true }],
]) {
  const page = await browser.newPage({ deviceScaleFactor: 1.5, ...options });
  await page.goto(pageUrl);
  await page.waitForFunction(() => document.querySelector("#gallery button:last-child .piece"));
  await page.getByRole("button", { name: example }).click();
  await counted(page);
  await page.evaluate(() => scrollTo(0, 0));
  await page.screenshot({ path: join(root, `docs/images/${name}.png`) });
}
await browser.close();
