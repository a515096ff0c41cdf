// Listeners on the whole page that keep the user from changing or losing work by accident.
import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { reportCopyByKeyboard } from "./actions/export";
import { view } from "./editor/editor";
import { isWhole, lastTextField, originField, replacesAll } from "./editor/origin";
import { hasUncopiedEdits, markAsReplaced, wouldLoseEdits } from "./state/copies";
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
    if (wouldLoseEdits(view.state)) {
      event.preventDefault();
    }
  });
}

function reportPasteOverAll(): void {
  const listener = EditorView.updateListener.of(({ startState, state, transactions }) => {
    if (!transactions.some((t) => (t.isUserEvent("input.paste") || t.isUserEvent("input.drop")) && replacesAll(t))) {
      return;
    }
    const old = startState.field(originField);
    const isRestarted = state.field(originField).replaced === old;
    const restart = isRestarted ? "This is another document, so changes are now compared with it." : "";
    if (hasUncopiedEdits(startState) && !state.doc.eq(startState.field(lastTextField))) {
      markAsReplaced();
      say(`The pasted text has replaced edits that you had not copied. Undo brings them back. ${restart}`.trim(), "warning");
    } else if (isRestarted) {
      say(restart, "info");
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
  reportPasteOverAll();
  warnAboutCopyByKeyboard();
}
