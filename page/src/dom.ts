// Finding and making elements. Text is only ever set as text.

export function byId<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);
export const button = (id: string): HTMLButtonElement => byId(id, HTMLButtonElement);

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function setText(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The same, and hides an element that has none. */
export function showText(target: HTMLElement, text: string): void {
  setText(target, text);
  target.hidden = !text;
}

export type Tone = "good" | "open" | "bad" | "busy" | "plain";

export function setTone(target: HTMLElement, text: string, tone: Tone): void {
  setText(target, text);
  target.dataset.tone = tone;
}

export function svgElement<Name extends keyof SVGElementTagNameMap>(
  name: Name,
  attributes: Readonly<Record<string, string | number>>,
): SVGElementTagNameMap[Name] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  return made;
}

export const chosen = (group: HTMLElement): string =>
  group.querySelector<HTMLInputElement>(":checked")?.value ?? "";

/** Fills a group with radio buttons for these values and labels. The first is chosen. */
export function offer(group: HTMLElement, choices: readonly (readonly [string, string])[]): void {
  const summary = JSON.stringify(choices);
  if (group.dataset.choices === summary) return;
  group.dataset.choices = summary;
  group.ariaLabel = "Brush";
  const labels = choices.map(([value, text], k) => {
    const input = Object.assign(document.createElement("input"), {
      type: "radio",
      name: group.id,
      value,
      checked: k === 0,
    });
    const label = document.createElement("label");
    label.append(input, Object.assign(document.createElement("span"), { textContent: text }));
    return label;
  });
  group.replaceChildren(...labels);
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

/** A whole number of any size, with its thousands set apart. */
export const grouped = (value: bigint | number): string => value.toLocaleString("en");

export const sentence = (text: string): string =>
  text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
