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
  /** The document that a paste has replaced. If that is pasted back, its comparison goes on. */
  replaced?: Origin;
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

/** The document's text or, while the editor is empty, the text that it had before. */
export const lastTextField = StateField.define<Text>({
  create: (state) => state.doc,
  update: (last, { newDoc }) => (newDoc.length > 0 ? newDoc : last),
});

/** Whether only white space is outside a range. */
export function isWhole(doc: Text, from: number, to: number): boolean {
  const margin = 1000; // keeps this quick for every key press in a large document
  return from + doc.length - to < margin && (doc.sliceString(0, from) + doc.sliceString(to)).trim() === "";
}

export function replacesAll({ changes, startState }: Transaction): boolean {
  let found = false;
  changes.iterChangedRanges((from, to) => (found ||= isWhole(startState.doc, from, to)));
  return found;
}

/** Goes by the text, since a document is often pasted while it can't be read. */
function pathsIn(text: string): Set<string> {
  return new Set(text.match(/(?<=(?:^|[{,])[ \t]*["']?)\/[^\s"']*(?=["']?:(?:\s|\{))/gm));
}

/** Whether two texts have one format, and share most of the paths of the smaller one. */
function isSameListener(before: string, after: string): boolean {
  const isJSON = (text: string) => text.trimStart().startsWith("{");
  const [old, pasted] = [pathsIn(before), pathsIn(after)];
  const shared = [...pasted].filter((path) => old.has(path)).length;
  return before === after || (isJSON(before) === isJSON(after) && shared > Math.min(old.size, pasted.size) / 2);
}

/** A paste over everything may bring another document. Deleting everything is an edit, which loses every tool. */
function newOrigin(transaction: Transaction): Origin | null {
  const { startState, newDoc } = transaction;
  if (!transaction.isUserEvent("input") || !replacesAll(transaction)) {
    return null;
  }
  const current = startState.field(originField);
  const { kind, text, replaced } = current;
  // Without an extension, the linter takes the format from the text.
  const unnamed = { name: "listener", text: newDoc, lineEnd: "\n" } as const;
  if (transaction.isUserEvent("input.paste") || transaction.isUserEvent("input.drop")) {
    const pasted = newDoc.toString();
    const isWrongClipboard = !/openapi|swagger|paths/.test(pasted);
    const isLike = (old: Text) => isSameListener(old.toString(), pasted);
    if (kind !== "opened" && kind !== "pasted") {
      return { ...unnamed, kind: "pasted" };
    }
    if (isWrongClipboard || isLike(startState.field(lastTextField)) || isLike(text)) {
      return null;
    }
    return replaced && isLike(replaced.text) ? replaced : { ...unnamed, kind: "pasted", replaced: current };
  }
  return kind === "example" ? { ...unnamed, kind: "typed" } : null;
}
