// Copies or downloads the document, after the user has seen what its edits break.
import { copyText, downloadText } from "../browser";
import { origin, text } from "../editor/editor";
import { breakingGroups, checked, compared, comparison, settle } from "../state/results";
import { runTask, say } from "../state/status";
import { markAsCopied } from "../state/uncopied";
import { ChangeGroups } from "../ui/changes";
import { confirm } from "../ui/dialog";
import { errorText } from "../words";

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

function sayDone(done: string): void {
  if (compared.value?.caveats.length) {
    say(`${done} "Changes" says what could not be compared.`, "warning");
  } else {
    say(done);
  }
}

export async function copyDocument(): Promise<void> {
  if (await mayExport("Copy anyway")) {
    const copied = text.value;
    await copyText(copied.toString());
    markAsCopied(copied);
    sayDone("Copied. Paste it back into the gateway's editor.");
  }
}

function downloadName(): string {
  const { kind, name } = origin.value;
  return kind === "opened" ? name : `${checked.value?.slug ?? name}.${checked.value?.isJSON ? "json" : "yaml"}`;
}

export async function downloadDocument(): Promise<void> {
  if (await mayExport("Download anyway")) {
    downloadText(downloadName(), text.value.sliceString(0, undefined, origin.value.lineEnd));
    markAsCopied(text.value);
    sayDone(`Downloaded ${downloadName()}.`);
  }
}
