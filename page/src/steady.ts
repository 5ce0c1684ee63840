// The answer above the board grows and shrinks with each change. This scrolls by as much, so that
// the cell or the field that the user is working on stays under their finger.

export function keepFocusSteady(changing: readonly Element[]): void {
  let before = 0;
  const place = () => scrollY + (document.activeElement?.getBoundingClientRect().top ?? 0);
  addEventListener("focusin", () => (before = place()));
  const observer = new ResizeObserver(() => {
    const now = place();
    const box = document.activeElement?.getBoundingClientRect();
    const isInView = box && box.bottom > 0 && box.top < innerHeight;
    if (isInView && document.activeElement !== document.body) scrollBy(0, now - before);
    before = now;
  });
  for (const each of changing) observer.observe(each);
}
