// Listeners on the whole page that keep the user from changing or losing work by accident.
import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { view } from "./editor/editor";
import { originField } from "./editor/origin";
import { breakingCount, settle } from "./state/results";
import { attempt, say } from "./state/status";
import { hasUncopiedEdits, markAsCopied } from "./state/uncopied";
import { count } from "./words";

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

/** Ctrl+A and Ctrl+C copy the document too, and can't wait for a dialog. */
function warnAboutCopyByKeyboard(): void {
  const warn = async () => {
    await settle();
    if (breakingCount.value > 0) {
      say(`Copied, with ${count(breakingCount.value, "breaking change")}. Read "Changes" before you paste it.`, "warning");
    }
  };
  view.contentDOM.addEventListener("copy", () => {
    const { doc, selection } = view.state;
    if (selection.main.from === 0 && selection.main.to === doc.length) {
      markAsCopied(doc);
      attempt(warn());
    }
  });
}

export function installGuards(): void {
  ignoreRepeatedPresses();
  warnBeforeLeaving();
  warnAboutPasteOverEdits();
  warnAboutCopyByKeyboard();
}
