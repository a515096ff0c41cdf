// Copies or downloads the document, after the user has seen what its edits break.
import type { EditorState } from "@codemirror/state";
import { copyText, downloadText } from "../browser";
import { origin, text, view } from "../editor/editor";
import type { ChangeGroup } from "../linter/protocol";
import { markAsCopied } from "../state/copies";
import { breakingGroups, checked, compared, comparison, lastComparison, settle } from "../state/results";
import { isSlugCarriedOver, slug } from "../state/settings";
import { runTask, say } from "../state/status";
import { ChangeGroups } from "../ui/changes";
import { confirm } from "../ui/dialog";
import { count, errorText } from "../words";

/** The breaking changes that the user has accepted, and that the last copy still had. */
let accepted = { origin: origin.value, changes: new Set<string>() };

function keyOf({ tool, message }: ChangeGroup["changes"][number]): string {
  return `${tool}\n${message}`;
}

function isAccepted(key: string): boolean {
  return accepted.origin === origin.value && accepted.changes.has(key);
}

function accept(isKept: (key: string) => boolean): void {
  const keys = breakingGroups.value.flatMap(({ changes }) => changes.map(keyOf));
  accepted = { origin: origin.value, changes: new Set(keys.filter(isKept)) };
}

function unaccepted(): ChangeGroup[] {
  return breakingGroups.value
    .map((group) => ({ ...group, changes: group.changes.filter((change) => !isAccepted(keyOf(change))) }))
    .filter(({ changes }) => changes.length > 0);
}

async function mayExport(action: string): Promise<boolean> {
  await runTask("Looking for breaking changes…", settle);
  if (comparison.value instanceof Error) {
    return confirm({ title: "Your edits could not be checked", content: <p>{errorText(comparison.value)}</p>, action });
  }
  const groups = unaccepted();
  const content = (
    <>
      <p>Agents that use these tools today may stop working when the gateway loads this document.</p>
      <ChangeGroups groups={groups} />
    </>
  );
  const goesAhead = groups.length === 0 || (await confirm({ title: "Your edits can break agents", content, action }));
  if (goesAhead) {
    accept(() => true);
  }
  return goesAhead;
}

/** What the user should know before the gateway gets the document. */
function concerns(): string[] {
  if (comparison.value instanceof Error) {
    return ["Your edits could not be checked."];
  }
  const { findings = [], tools = [] } = checked.value ?? {};
  const breaking = unaccepted().flatMap(({ changes }) => changes).length;
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const uncertain = tools.filter(({ verdict }) => verdict === "uncertain").length;
  const mayNotLoad = findings.some(({ rule }) => rule === "nswag-version");
  return [
    breaking > 0 && `"Changes" lists ${count(breaking, "breaking change")}.`,
    errors > 0 && `The document still has ${count(errors, "error")}.`,
    mayNotLoad && "The gateway may not load it, and the findings say why.",
    !mayNotLoad && uncertain > 0 && `The gateway may not publish ${count(uncertain, "tool")}.`,
    isSlugCarriedOver.value && `The slug "${slug.value}" was typed for another document.`,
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
    accept(isAccepted);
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
