// The shell command that solves a puzzle.
import { drawnText } from "./cells";
import type { Layout } from "./puzzle";

/**
 * It holds none of the user's text: the rule is in the library's own spelling, and a shape has only
 * cells. So no line is `end`, and the quotes round that keep the shell from expanding anything.
 */
export function commandFor(layout: Layout): string {
  const { length, height } = layout.puzzle;
  const words = ["gridcert prove"];
  const texts = [layout.rule.text.trimEnd()];
  if (layout.isPainted) words.push("--shape /dev/fd/3");
  else if (layout.hasSide) words.push(`--${layout.outline} ${String(length)}`);
  else words.push(`${String(length)} ${String(height)}`);
  if (layout.wrap !== "none") words.push(`--wrap ${layout.wrap}`);
  words.push("--rule - <<'end'");
  if (layout.isPainted) {
    words.push("3<<'end'");
    texts.push(drawnText(layout.shape, layout.rule.isHex));
  }
  return [words.join(" "), ...texts.map((text) => `${text}\nend`)].join("\n");
}
