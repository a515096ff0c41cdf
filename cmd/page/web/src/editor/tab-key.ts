// Tab indents, except after Esc or F8, or when the user is only passing through the editor.
import { indentWithTab } from "@codemirror/commands";
import { nextDiagnostic } from "@codemirror/lint";
import { closeSearchPanel } from "@codemirror/search";
import { type Extension, Prec } from "@codemirror/state";
import { closeHoverTooltips, EditorView, keymap } from "@codemirror/view";

// CodeMirror wants a duration. It ends this mode at the first other key.
const untilAnotherKey = Number.MAX_SAFE_INTEGER;

export const tabKey: Extension = [
  Prec.highest(
    keymap.of([
      {
        // CodeMirror's own Esc lasts two seconds, and does nothing of the kind while text is selected.
        key: "Escape",
        run(view) {
          view.setTabFocusMode(untilAnotherKey);
          view.dispatch({ effects: closeHoverTooltips });
          closeSearchPanel(view);
          return true;
        },
      },
      {
        // The next stop is the fix in the finding's tooltip.
        key: "F8",
        run(view) {
          view.setTabFocusMode(untilAnotherKey);
          return nextDiagnostic(view);
        },
      },
    ]),
  ),
  keymap.of([indentWithTab]),
  EditorView.domEventObservers({
    focus({ relatedTarget }, view) {
      if (relatedTarget !== null) {
        view.setTabFocusMode(untilAnotherKey);
      }
    },
    mouseup: (_, view) => view.setTabFocusMode(false),
  }),
];

export function focusToEdit(view: EditorView): void {
  view.focus();
  view.setTabFocusMode(false);
}
