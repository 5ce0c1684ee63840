// Links, downloads and dropped certificates.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { follow, root, ruleFile, run, verdict } from "./browser.mjs";
import { choose, clickCells, downloaded, drop, proves, session, shows } from "./session.mjs";

const pageTest = session();
const MARKUP = `"'><img src=x onerror=alert(1)><script>alert(2)</script>$(echo ran)\`echo ran\``;

pageTest(
  "the link holds the puzzle",
  async (page) => {
    await page.getByRole("button", { name: "Cover a triangle" }).click();
    await verdict(page);
    await choose(page, "Paint the board");
    await clickCells(
      page,
      "board",
      [
        [0, 0],
        [5, 2],
        [11, 11],
      ],
      true,
    );
    await choose(page, "Fixed X");
    await clickCells(page, "board", [[1, 0]], true);
    await page.fill("#rule", `c Größe & 100% + #1\n${await page.inputValue("#rule")}X X .`);
    const answer = await verdict(page);
    await page.getByRole("button", { name: "Copy link" }).click();
    await shows(page, "shared", /^Copied/);
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(link, /#v=1&[\w&=%.+*-]+\w$/);

    const other = await page.context().newPage();
    await other.goto(link);
    assert.deepEqual(await verdict(other), answer);
    assert.equal(await other.inputValue("#rule"), await page.inputValue("#rule"));
    assert.equal(await other.textContent("#command"), await page.textContent("#command"));
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("the links of the manual open", async (page) => {
  const manual = readFileSync(join(root, "docs/page.md"), "utf8");
  const links = [...manual.matchAll(/^\| `index\.html(#[^`]+)` \|.*\| (\d+) \|$/gm)];
  assert.ok(links.length > 1);
  for (const [, link, value] of links) {
    await follow(page, link);
    await proves(page, value);
  }
});

pageTest("a link that is too long or malformed is refused, and left as it is", async (page) => {
  const rule = "XX";
  const links = [
    [{ size: "3x3", rule: "X".repeat(1e6) }, /1000018 characters, past the limit of 16384/],
    [{ v: "2", size: "3x3", rule }, /version must be 1, not '2'/],
    [{ size: "3x3" }, /no rule/],
    [{ size: "0x3", rule }, /size must be .* not '0x3'/],
    [{ size: "1e9x9", rule }, /size must be/],
    [{ size: "3x3", wrap: "__proto__", rule }, /wrap must be one of/],
    [{ size: "3x3", cells: "...-...", rule }, /cells must be/],
    [{ size: "65x1", cells: ".".repeat(65), rule }, /at most 64/],
    ["#%E0%A4%A", /version must be 1/],
  ];
  for (const [link, message] of links) {
    await follow(page, link);
    await shows(page, "notice", message);
    await proves(page, 42);
  }
  assert.match(page.url(), /#%E0%A4%A$/);
  await page.fill("#rule", `XX\nc ${"long ".repeat(4000)}`);
  await proves(page, 41);
  await page.getByRole("button", { name: "Copy link" }).click();
  await shows(page, "shared", /too long for a link/);
});

pageTest("text from a link or a file stays text", async (page) => {
  const count = () => page.locator("img, script").count();
  await follow(page, { size: MARKUP, rule: "XX" });
  await shows(page, "notice", /not '"'><img src=x/);
  await follow(page, { size: "3x3", rule: "XX\neach <img/src=x> sees 0 X by king" });
  await shows(page, "rule-error", /^Line 2: '<img\/src=x>'/);
  await follow(page, { size: "3x3", rule: `c ${MARKUP}\nc \u001b[2J\u202e\nXX` });
  await proves(page, 5);
  assert.ok((await page.inputValue("#rule")).includes(MARKUP));
  for (const text of [await page.textContent("#command"), await downloaded(page, "save-picture")])
    assert.doesNotMatch(text, /alert|echo|[^ -~\n]/);
  const [badge, report] = await drop(page, MARKUP, "gridcert <img/src=x> 1");
  assert.equal(badge, "Rejected");
  assert.match(report, /<img\/src=x>/);
  assert.equal(await page.textContent("#check-name"), MARKUP);
  assert.equal(await count(), 1);
});

pageTest(
  "the picture is the command's, and the certificate passes both checkers",
  async (page) => {
    await proves(page, 12);
    const board = await downloaded(page, "save-board");
    const words = ["board", "8", "8", "--rule", "cover:knight", "--from", "-", "--svg", "-"];
    assert.equal(await downloaded(page, "save-picture"), run("gridcert", words, board).stdout);
    const certificate = await downloaded(page, "save-certificate");
    assert.equal(run("gridcert-check", ["-"], certificate).status, 0);
    const buffer = Buffer.from(`\ufeff${certificate.replaceAll("\n", "\r\n")}`);
    await page.setInputFiles("#certificate", { name: "a.cert", mimeType: "text/plain", buffer });
    await shows(page, "check-report", /^fewest X 8 8 rule 1 = 12\n[^]*sees 1\.\. X by knight/);
    await shows(page, "check-badge", /^Verified$/);
    assert.equal((await drop(page, "a.cert", certificate.replace("= 12", "= 11")))[0], "Rejected");
  },
  { link: { size: "8x8", rule: ruleFile("cover:knight") } },
);

pageTest("a dropped certificate of any kind is checked", async (page) => {
  const made = (words) => run("gridcert", [...words.split(" "), "--quiet", "-o", "-"]).stdout;
  const certificates = [
    ...["sat", "ilp", "dp"].map((method) => made(`prove 6 6 --method ${method}`)),
    made("count 8 8 --rule queens --up-to-symmetry"),
    made("prove 1000000 1000000 --run 5"),
    readFileSync(join(root, "models/theorem-cover-triangles.cert"), "utf8"),
  ];
  for (const certificate of certificates) {
    const claim = run("gridcert-check", ["-"], certificate).stdout.split("s VERIFIED ")[1].trim();
    const [badge, report] = await drop(page, "a.cert", certificate);
    assert.deepEqual([badge, report.split("\n")[0]], ["Verified", claim]);
  }
  const bounds = made("prove 20 20 --rule life --set work-limit=1");
  assert.equal((await drop(page, "a.cert", bounds))[0], "Bounds verified");
  assert.equal((await drop(page, "empty", ""))[0], "Rejected");
  assert.match((await drop(page, "huge", 129 * 2 ** 20)).join(), /^Not checked,.*128 MiB/);

  const slow = drop(page, "slow", readFileSync(join(root, "models/theorem-cover.cert"), "utf8"));
  await page.click("#stop-check");
  assert.deepEqual(await slow, ["Not checked", "Interrupted."]);
});

pageTest("each forgery is rejected, for the same reason as natively", async (page) => {
  const folder = join(root, "tests/forged");
  const names = readdirSync(folder).filter((name) => name.endsWith(".cert"));
  assert.ok(names.length > 100);
  for (const name of names) {
    const text = readFileSync(join(folder, name), "utf8");
    const [badge, report] = await drop(page, name, text);
    const [, reason] = /^c expect: (.*)/.exec(text);
    assert.ok(badge === "Rejected" && report.includes(reason), `${name}: ${badge}: ${report}`);
  }
});
