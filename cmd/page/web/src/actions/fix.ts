import { change, replaceText, select, view } from "../editor/editor";
import { call } from "../linter/client";
import type { Finding } from "../linter/protocol";
import { checked, isChecked } from "../state/results";
import { attempt, say, task } from "../state/status";
import { count, listOf } from "../words";
import { ask } from "./ask";

/** A fix's offsets are only right for the text that was checked. */
export function canFix(): boolean {
  return isChecked.value && task.value === null;
}

async function fixOne({ key, at }: Finding, title: string): Promise<void> {
  const changes = view.state.changes(await ask("Applying the fix…", () => call("fixEdits", key)));
  change(changes);
  // A fix can also edit other places, such as the components.
  const place = changes.mapPos(at.from);
  select({ from: place, to: place });
  say(`Fixed: ${title}.`);
}

export function applyFix(finding: Finding): void {
  if (canFix() && finding.fix && checked.value?.findings.includes(finding)) {
    attempt(fixOne(finding, finding.fix.title));
  }
}

/** Fixes the findings that the filter shows. If it hides none, those that the fixes uncover are fixed too. */
export async function applyFixes(which: "safe" | "all", shown: Finding[]): Promise<void> {
  const only = shown.length === checked.value?.findings.length ? undefined : shown.map(({ key }) => key);
  const fixed = await ask("Applying fixes…", (listener) => call("fix", { ...listener, unsafe: which === "all", only }));
  if (fixed.count === 0) {
    say("These fixes can't be applied together. Apply them one by one.", "warning");
    return;
  }
  replaceText(fixed.text);
  const effects = [
    fixed.newTools.length > 0 && `adds ${listOf(fixed.newTools)}`,
    fixed.changedTools.length > 0 && `changes ${listOf(fixed.changedTools)}`,
  ].filter(Boolean);
  const effect = effects.length > 0 ? `This ${effects.join(", and ")}.` : "No tool has changed.";
  say(`Fixed ${count(fixed.count, "finding")}. ${effect}`, fixed.newTools.length > 0 ? "warning" : "success");
}
