// Lays the views out in a grid. Each view stays mounted, so it keeps its state when the window is resized.
import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { origin, view as editor } from "../editor/editor";
import type { Origin } from "../editor/origin";
import { borderAfter, moveBorder, panes, shownIn, type View } from "../state/layout";
import { isSettled, isSlow } from "../state/results";
import { task } from "../state/status";
import { Changes } from "./changes";
import { Findings } from "./findings";
import { Tabs } from "./tabs";
import { Tools } from "./tools";

function mountEditor(parent: HTMLElement | null): void {
  parent?.append(editor.dom);
}

// Another document starts with fresh lists: at the top, and with no filter.
const documentNumbers = new WeakMap<Origin, number>();
let documents = 0;

function contentOf(view: View): VNode {
  const key = documentNumbers.get(origin.value) ?? ++documents;
  documentNumbers.set(origin.value, key);
  switch (view) {
    case "document":
      return <div id="editor" ref={mountEditor} />;
    case "findings":
      return <Findings key={key} />;
    case "tools":
      return <Tools key={key} />;
    case "changes":
      return <Changes key={key} />;
  }
}

const keySteps: Record<string, number | undefined> = { ArrowLeft: -2, ArrowRight: 2 };

function Border({ index }: { index: number }) {
  return (
    <div
      class="border"
      style={{ gridColumn: index + 1 }}
      role="separator"
      tabIndex={0}
      aria-label="Resize the panes"
      aria-orientation="vertical"
      aria-valuenow={Math.round(borderAfter(index))}
      onKeyDown={({ key }) => moveBorder(index, borderAfter(index) + (keySteps[key] ?? 0))}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) {
          moveBorder(index, (100 * event.clientX) / innerWidth);
        }
      }}
    />
  );
}

export function Panes() {
  // These go to the attributes as signals, so that a key press draws no list again.
  const isBusy = useComputed(() => !isSettled.value || task.value !== null);
  const className = useComputed(() => (isSlow.value || task.value !== null ? "outdated" : ""));
  const cells = panes.value.flatMap((pane, index) => [
    index > 0 && <Border key={`border ${index}`} index={index - 1} />,
    <Tabs key={`tabs ${index}`} pane={pane} column={index + 1} />,
    ...pane.views.map((view) => (
      <section
        key={view}
        id={view}
        role="tabpanel"
        aria-labelledby={`${view}-tab`}
        class={view === shownIn(pane) ? "view" : "view behind"}
        style={{ gridColumn: index + 1 }}
      >
        {contentOf(view)}
      </section>
    )),
  ]);
  const gridTemplateColumns = panes.value.map((pane) => `minmax(0, ${pane.width}fr)`).join(" ");
  return <main aria-busy={isBusy} class={className} style={{ gridTemplateColumns }}>{cells}</main>;
}
