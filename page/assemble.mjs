// Joins the page's code, its style and the compiled library into one file.
//
//     node assemble.mjs ESBUILD FOLDER
//
// FOLDER has Emscripten's library.js and library.wasm, and gets index.html.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";
import { gzipSync } from "node:zlib";

const [esbuild = "esbuild", folder = "."] = process.argv.slice(2);
const here = fileURLToPath(new URL(".", import.meta.url));

/** @param {string} entry */
function bundle(entry) {
  const options = ["--bundle", "--minify", "--target=es2022", "--log-level=error"];
  const loaders = ["--loader:.gz=base64", "--loader:.txt=text"];
  const text = execFileSync(esbuild, [join(here, entry), ...options, ...loaders], {
    encoding: "utf8",
    maxBuffer: Infinity,
    env: { ...process.env, NODE_PATH: folder },
  });
  return text.trim();
}

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

const wasm = readFileSync(join(folder, "library.wasm"));
writeFileSync(join(folder, "library.wasm.gz"), gzipSync(wasm, { level: 9 }));
writeFileSync(join(folder, "worker.txt"), bundle("src/worker.ts"));
const script = bundle("src/main.ts");
const style = bundle("style.css");

// The browser then runs no other script, and makes no request, whatever a link or a file holds.
const policy = [
  "default-src 'none'",
  `script-src ${hashOf(script)} 'wasm-unsafe-eval'`,
  `style-src ${hashOf(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const page = readFileSync(join(here, "index.html"), "utf8")
  .replace("{{policy}}", () => policy)
  .replace("<!--style-->", () => `<style>${style}</style>`)
  .replace("<!--script-->", () => `<script>${script}</script>`);
writeFileSync(join(folder, "index.html.tmp"), page);
renameSync(join(folder, "index.html.tmp"), join(folder, "index.html"));
