// Compares the document that was checked last with what it was before the user's edits.
import type { Text } from "@codemirror/state";
import type { Origin } from "../editor/origin";
import { call } from "../linter/client";
import type { Checked, Compared } from "../linter/protocol";
import { lastCopyOf } from "./copies";
import { type Input, listenerOf } from "./input";

export type Comparison = Compared | Error | "not edited" | "no original";

/** A document is often pasted because it can't be read. Its first readable version then takes its place. */
const firstReadable = new WeakMap<Origin, Text>();
const unreadable = new WeakSet<Origin>();

const unreadableCaveat =
  "The document could not be read at first. Your edits are compared only from the moment when it could be read.";

export async function compare(asked: Input, checked: Checked): Promise<Comparison> {
  const { origin, text } = asked;
  if (origin.kind === "typed") {
    return "no original";
  }
  const copied = lastCopyOf(origin);
  if (text.eq(origin.text) && text.eq(copied ?? text)) {
    return "not edited";
  }
  const compareWith = (original: Text) =>
    call("compare", { ...listenerOf({ ...asked, text: original }), copied: copied?.toString() ?? "" });
  if (!unreadable.has(origin)) {
    const compared = await compareWith(origin.text);
    if (compared.isOriginalReadable) {
      return compared;
    }
    unreadable.add(origin);
  }
  if (checked.isReadable && !firstReadable.has(origin)) {
    firstReadable.set(origin, text);
  }
  const compared = await compareWith(firstReadable.get(origin) ?? origin.text);
  return { ...compared, caveats: [unreadableCaveat, ...compared.caveats] };
}
