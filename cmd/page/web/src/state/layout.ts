// Which views share a pane, as tabs, at the window's width.
import { computed, signal } from "@preact/signals";

export type View = "document" | "findings" | "tools" | "changes";

export interface Pane {
  views: View[];
  /** Its share of the window's width. The shares add up to 100. */
  width: number;
}

function matches(query: string) {
  const media = matchMedia(query);
  const result = signal(media.matches);
  media.onchange = () => (result.value = media.matches);
  return result;
}

const isWide = matches("(min-width: 1240px)");
const isNarrow = matches("(max-width: 859px)");

const threePanes = signal<Pane[]>([
  { views: ["document"], width: 46 },
  { views: ["findings"], width: 27 },
  { views: ["tools", "changes"], width: 27 },
]);
const twoPanes = signal<Pane[]>([
  { views: ["document"], width: 52 },
  { views: ["findings", "tools", "changes"], width: 48 },
]);
const onePane = signal<Pane[]>([{ views: ["document", "findings", "tools", "changes"], width: 100 }]);

function layout() {
  if (isWide.value) {
    return threePanes;
  }
  return isNarrow.value ? onePane : twoPanes;
}

export const panes = computed(() => layout().value);

/** The view that was shown last comes first. */
const recent = signal<View[]>(["document", "findings", "tools", "changes"]);

export function show(view: View): void {
  recent.value = [view, ...recent.value.filter((other) => other !== view)];
}

export function shownIn(pane: Pane): View | undefined {
  return recent.value.find((view) => pane.views.includes(view));
}

const minimumWidth = 18;

/** Where the border after a pane is, in percent of the window. */
export function borderAfter(index: number): number {
  return panes.value.slice(0, index + 1).reduce((sum, pane) => sum + pane.width, 0);
}

export function moveBorder(index: number, to: number): void {
  const [left, right] = panes.value.slice(index);
  if (left && right) {
    const step = Math.min(Math.max(to - borderAfter(index), minimumWidth - left.width), right.width - minimumWidth);
    layout().value = panes.value
      .with(index, { ...left, width: left.width + step })
      .with(index + 1, { ...right, width: right.width - step });
  }
}
