import { invertedEffects } from "@codemirror/commands";
import { EditorState, StateEffect, StateField, type Transaction } from "@codemirror/state";

// Without an extension, the linter takes the format from the text.
const pastedName = "listener";

export const setFileName = StateEffect.define<string>();

function replacesAll({ changes, startState }: Transaction): boolean {
  let found = false;
  changes.iterChangedRanges((from, to) => {
    found ||= from === 0 && to === startState.doc.length;
  });
  return found;
}

/** The document's name sets its format and the guessed slug, so undo and redo restore it with the text. */
export const fileName = StateField.define<string>({
  create: () => "orders.yaml",
  update: (name, { effects }) => effects.reduce((last, effect) => (effect.is(setFileName) ? effect.value : last), name),
  provide: (field) => [
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setFileName)) ? [setFileName.of(startState.field(field))] : []),
    EditorState.transactionExtender.of((transaction) => {
      const isTyped = transaction.isUserEvent("input") || transaction.isUserEvent("delete");
      return isTyped && replacesAll(transaction) ? { effects: setFileName.of(pastedName) } : null;
    }),
  ],
});
