// Where the document came from. Undo and redo restore that together with the text.
import { invertedEffects } from "@codemirror/commands";
import { EditorState, StateEffect, StateField, type Text, type Transaction } from "@codemirror/state";

export interface Origin {
  /** Sets the format and the guessed slug. */
  name: string;
  kind: "example" | "opened" | "pasted" | "typed";
  /** The text before any edit. */
  text: Text;
  /** What a download uses. */
  lineEnd: "\n" | "\r\n";
}

export const setOrigin = StateEffect.define<Origin>();

export const originField = StateField.define<Origin>({
  create: (state) => ({ name: "orders.yaml", kind: "example", text: state.doc, lineEnd: "\n" }),
  update: (last, { effects }) => effects.findLast((effect) => effect.is(setOrigin))?.value ?? last,
  provide: (field) => [
    invertedEffects.of(({ effects, startState }) =>
      effects.some((effect) => effect.is(setOrigin)) ? [setOrigin.of(startState.field(field))] : []),
    EditorState.transactionExtender.of((transaction) => {
      const origin = newOrigin(transaction);
      return origin && { effects: setOrigin.of(origin) };
    }),
  ],
});

/** Whether nothing but white space is left of the old text. */
export function replacesAll({ changes, startState: { doc } }: Transaction): boolean {
  const margin = 1000;
  let found = false;
  changes.iterChangedRanges((from, to) => {
    found ||= from + doc.length - to < margin && (doc.sliceString(0, from) + doc.sliceString(to)).trim() === "";
  });
  return found;
}

/** The last document that was cut as a whole. If it is pasted back, its edits are still edits. */
let cut: { text: Text; origin: Origin } | undefined;

function newOrigin(transaction: Transaction): Origin | null {
  const { startState, newDoc } = transaction;
  const isByHand = transaction.isUserEvent("input") || transaction.isUserEvent("delete");
  if (!isByHand || !replacesAll(transaction)) {
    return null;
  }
  if (transaction.isUserEvent("delete.cut")) {
    cut = { text: startState.doc, origin: startState.field(originField) };
  }
  const isPasted = transaction.isUserEvent("input.paste") || transaction.isUserEvent("input.drop");
  if (isPasted && startState.doc.length === 0 && cut?.text.eq(newDoc)) {
    return cut.origin;
  }
  // Without an extension, the linter takes the format from the text.
  return { name: "listener", kind: isPasted ? "pasted" : "typed", text: newDoc, lineEnd: "\n" };
}
