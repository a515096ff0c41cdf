import { select, view } from "../editor/editor";
import { focusToEdit } from "../editor/tab-key";
import type { Place } from "../linter/protocol";
import { show } from "../state/layout";
import { isChecked } from "../state/results";

export function focusEditor(): void {
  show("document");
  // A hidden tab can't take the focus, and the page is drawn in a microtask.
  queueMicrotask(() => focusToEdit(view));
}

export function goTo(place: Place): void {
  // After an edit, the line is still near, but the offsets would select the wrong text.
  const { from } = view.state.doc.line(Math.max(1, Math.min(place.line, view.state.doc.lines)));
  select(isChecked.value ? place : { from, to: from });
  focusEditor();
}
