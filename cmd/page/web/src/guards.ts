// Listeners on the whole page that keep the user from changing or losing work by accident.
import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { reportCopyByKeyboard } from "./actions/export";
import { view } from "./editor/editor";
import { isWhole, originField } from "./editor/origin";
import { hasUncopiedEdits } from "./state/copies";
import { attempt, say } from "./state/status";

/** After the first click of a double click, another button may be under the pointer, such as the next fix. */
function ignoreRepeatedPresses(): void {
  const ignore = (event: Event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (button && !button.closest("[data-repeatable], .cm-search")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  // The fixes in the editor's tooltips act on mousedown.
  for (const type of ["mousedown", "click"] as const) {
    addEventListener(type, (event) => event.detail > 1 && ignore(event), { capture: true });
  }
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), { capture: true });
}

function warnBeforeLeaving(): void {
  addEventListener("beforeunload", (event) => {
    if (hasUncopiedEdits(view.state)) {
      event.preventDefault();
    }
  });
}

function warnAboutPasteOverEdits(): void {
  const listener = EditorView.updateListener.of(({ startState, state, transactions }) => {
    const isReplaced = startState.field(originField) !== state.field(originField);
    if (isReplaced && transactions.some((t) => t.isUserEvent("input.paste")) && hasUncopiedEdits(startState)) {
      say("The pasted text has replaced edits that you had not copied. Undo brings them back.", "warning");
    }
  });
  view.dispatch({ effects: StateEffect.appendConfig.of(listener) });
}

function warnAboutCopyByKeyboard(): void {
  let before = view.state;
  const report = () => {
    const { from, to } = before.selection.main;
    if (from < to && isWhole(before.doc, from, to)) {
      attempt(reportCopyByKeyboard(before));
    }
  };
  // The editor handles the event between these two listeners, so after a cut its text is gone.
  for (const type of ["copy", "cut"]) {
    view.contentDOM.addEventListener(type, () => (before = view.state), { capture: true });
    view.contentDOM.addEventListener(type, report);
  }
}

export function installGuards(): void {
  ignoreRepeatedPresses();
  warnBeforeLeaving();
  warnAboutPasteOverEdits();
  warnAboutCopyByKeyboard();
}
