// Whether the document has edits that exist nowhere else. The page doesn't store it, so they can be lost.
import type { EditorState, Text } from "@codemirror/state";
import { originField } from "../editor/origin";

let copied: Text | undefined;

export function markAsCopied(text: Text): void {
  copied = text;
}

export function hasUncopiedEdits(state: EditorState): boolean {
  return state.doc.length > 0 && !state.doc.eq(state.field(originField).text) && !copied?.eq(state.doc);
}
