// What the user has copied or downloaded. The page doesn't store the document, so other edits can be lost.
import type { EditorState, Text } from "@codemirror/state";
import { lastTextField, type Origin, originField } from "../editor/origin";

const lastCopies = new WeakMap<Origin, Text>();

/** Set while only Undo can bring back edits that a paste has replaced. */
let hasReplacedEdits = false;

export function markAsReplaced(): void {
  hasReplacedEdits = true;
}

export function wouldLoseEdits(state: EditorState): boolean {
  return hasReplacedEdits || hasUncopiedEdits(state);
}

export function lastCopyOf(origin: Origin): Text | undefined {
  return lastCopies.get(origin);
}

export function markAsCopied(state: EditorState): void {
  lastCopies.set(state.field(originField), state.doc);
  hasReplacedEdits = false;
}

/** Edits that were just deleted count too, since Undo can still bring them back. */
export function hasUncopiedEdits(state: EditorState): boolean {
  const origin = state.field(originField);
  const text = state.field(lastTextField);
  return !state.doc.eq(origin.text) && !text.eq(origin.text) && !lastCopyOf(origin)?.eq(text);
}
