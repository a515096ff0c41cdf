import { replaceText, text } from "../editor/editor";
import type { Input } from "../state/input";

/** Takes over a text that the linter has made from an input. The user may have typed in the meantime. */
export function rewrite(from: Input, next: string): void {
  if (from.text !== text.value) {
    throw new Error("you edited the document in the meantime, so it was left as it is; try again");
  }
  replaceText(next);
}
