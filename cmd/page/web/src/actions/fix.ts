import { change, replaceText, select } from "../editor/editor";
import { call } from "../linter/client";
import type { Fix } from "../linter/protocol";
import { checked, isChecked } from "../state/results";
import { say, task } from "../state/status";
import { count } from "../words";
import { ask } from "./ask";

/** A fix's offsets are only right for the text that was checked. */
export function canFix(): boolean {
  return isChecked.value && task.value === null;
}

export function applyFix(fix: Fix): void {
  if (canFix() && checked.value?.findings.some((finding) => finding.fix === fix)) {
    const start = Math.min(...fix.edits.map((edit) => edit.from));
    change(fix.edits);
    select({ from: start, to: start });
    say(`Fixed: ${fix.title}.`);
  }
}

export async function applyFixes(which: "safe" | "all"): Promise<void> {
  const fixed = await ask("Applying fixes…", (listener) => call("fix", { ...listener, unsafe: which === "all" }));
  if (fixed.count === 0) {
    say("These fixes can't be applied together. Apply them one by one.", "warning");
    return;
  }
  replaceText(fixed.text);
  say(`Fixed ${count(fixed.count, "finding")}.`);
}
