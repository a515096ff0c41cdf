// Copies or downloads the document, after the user has seen what its edits break.
import type { EditorState } from "@codemirror/state";
import { copyText, downloadText } from "../browser";
import { origin, text, view } from "../editor/editor";
import { markAsCopied } from "../state/copies";
import { breakingCount, breakingGroups, checked, compared, comparison, lastComparison, settle } from "../state/results";
import { runTask, say } from "../state/status";
import { ChangeGroups } from "../ui/changes";
import { confirm } from "../ui/dialog";
import { count, errorText } from "../words";

async function mayExport(action: string): Promise<boolean> {
  await runTask("Looking for breaking changes…", settle);
  if (comparison.value instanceof Error) {
    return confirm({ title: "Your edits could not be checked", content: <p>{errorText(comparison.value)}</p>, action });
  }
  if (breakingGroups.value.length === 0) {
    return true;
  }
  const content = (
    <>
      <p>Agents that use these tools today may stop working when the gateway loads this document.</p>
      <ChangeGroups groups={breakingGroups.value} />
    </>
  );
  return confirm({ title: "Your edits can break agents", content, action });
}

/** What the user should know before the gateway gets the document. */
function concerns(): string[] {
  if (comparison.value instanceof Error) {
    return ["Your edits could not be checked."];
  }
  const errors = checked.value?.findings.filter(({ severity }) => severity === "error").length ?? 0;
  return [
    breakingCount.value > 0 && `"Changes" lists ${count(breakingCount.value, "breaking change")}.`,
    errors > 0 && `The document still has ${count(errors, "error")}.`,
    compared.value?.caveats[0] !== undefined && '"Changes" says what could not be compared.',
  ].filter((concern) => concern !== false);
}

function sayDone(done: string, nextStep = ""): void {
  const warning = concerns().join(" ");
  say(`${done} ${warning || nextStep}`.trim(), warning === "" ? "success" : "warning");
}

export async function copyDocument(): Promise<void> {
  if (await mayExport("Copy anyway")) {
    const { state } = view;
    await copyText(state.doc.toString());
    markAsCopied(state);
    sayDone("Copied.", "Paste it back into the gateway's editor.");
  }
}

/** Ctrl+C and Ctrl+X can't wait for a dialog, so a notice follows them. The state is the one that was copied. */
export async function reportCopyByKeyboard(state: EditorState): Promise<void> {
  if (state.doc === text.value) {
    await settle();
  }
  markAsCopied(state);
  if (lastComparison.value?.input.text === state.doc) {
    sayDone("Copied.");
  } else {
    say("Copied, but that text was not checked for breaking changes.", "warning");
  }
}

function downloadName(): string {
  const { kind, name } = origin.value;
  return kind === "opened" ? name : `${checked.value?.slug ?? name}.${checked.value?.isJSON ? "json" : "yaml"}`;
}

export async function downloadDocument(): Promise<void> {
  if (await mayExport("Download anyway")) {
    downloadText(downloadName(), text.value.sliceString(0, undefined, origin.value.lineEnd));
    markAsCopied(view.state);
    sayDone(`Downloaded ${downloadName()}.`);
  }
}
