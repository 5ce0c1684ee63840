// Checking a certificate that the user drops on the page, or chooses.
import { button, byId, element, sentence, setText, setTone, showText, type Tone } from "./dom";
import { Status } from "./messages";
import { MEMORY_MIB, Runner, type Reply } from "./runner";

/** The share of its memory that gridcert-check gives a file. */
const MOST_MIB = MEMORY_MIB / 8;

type Finding = readonly [badge: string, tone: Tone, report: string];

function findingOf({ status, message, records }: Reply): Finding {
  const { text, comments = "", lower, upper } = records.claim ?? {};
  if (status === Status.wrong) return ["Rejected", "bad", message];
  if (status !== Status.ok || text === undefined) return ["Not checked", "open", sentence(message)];
  const report = `${text}\n\n${comments.replace(/^c ?/gm, "")}`.trim();
  return lower === upper ? ["Verified", "good", report] : ["Bounds verified", "open", report];
}

function show(name: string, [badge, tone, report]: Finding): void {
  element("checked").hidden = false;
  setTone(element("check-badge"), badge, tone);
  setText(element("check-name"), name);
  showText(element("check-report"), report);
  button("stop-check").hidden = tone !== "busy";
}

let current: Runner | undefined;

async function examine(file: File, runner: Runner): Promise<Finding> {
  if (file.size > MOST_MIB * 2 ** 20)
    return [
      "Not checked",
      "open",
      `It is past this page's ${String(MOST_MIB)} MiB; use gridcert-check.`,
    ];
  try {
    const certificate = new Uint8Array(await file.arrayBuffer());
    return findingOf(await runner.runOnce("check", { certificate }));
  } catch (error) {
    return ["Not checked", "open", `It cannot be read: ${String(error)}`];
  }
}

async function check(file: File | undefined): Promise<void> {
  if (!file) return;
  current?.close();
  const runner = (current = new Runner());
  show(file.name, ["Checking", "busy", ""]);
  const finding = await examine(file, runner);
  if (current !== runner) return;
  show(file.name, finding);
  element("checking").scrollIntoView({ block: "nearest" });
}

export function takeCertificates(): void {
  const input = byId("certificate", HTMLInputElement);
  input.onchange = () => {
    void check(input.files?.[0]);
    input.value = "";
  };
  button("stop-check").onclick = () => current?.close();
  const light = (isLit: boolean) => document.body.classList.toggle("is-dropping", isLit);
  const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (light(hasFile(event))) event.preventDefault();
  });
  addEventListener("dragleave", () => light(false));
  addEventListener("drop", (event) => {
    light(false);
    if (!hasFile(event)) return;
    event.preventDefault();
    element("checking").scrollIntoView({ block: "nearest" });
    void check(event.dataTransfer?.files[0]);
  });
}
