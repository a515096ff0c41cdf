import { replaceText } from "../editor/editor";
import { call } from "../linter/client";
import type { Choice, Chosen } from "../linter/protocol";
import { show } from "../state/layout";
import { say } from "../state/status";
import { Chooser } from "../ui/chooser";
import { dialog } from "../ui/dialog";
import { count, listOf } from "../words";
import { ask } from "./ask";

function report({ tools, others, optedOut, alsoDescribed }: Chosen): void {
  const unpublished = tools.filter(({ verdict }) => verdict !== "published").length;
  const done = tools.length > 0 && `Wrote the annotations of ${count(tools.length, "tool")}.`;
  const warnings = [
    optedOut > 0 && `Stopped publishing ${count(optedOut, "tool")}, which can break agents.`,
    unpublished > 0 && `The gateway may not publish ${count(unpublished, "tool")}, and the findings say why.`,
    others.length > 0 && `Also, ${listOf(others.map(({ label, verdict }) => `${label} is now ${verdict}`))}.`,
    alsoDescribed.length > 0 && `The argument is shared, so the description also changes in ${listOf(alsoDescribed)}.`,
  ].filter(Boolean);
  say([done, ...warnings].filter(Boolean).join(" ") || "Nothing was changed.", warnings.length > 0 ? "warning" : "success");
}

async function apply(choices: Choice[]): Promise<void> {
  const chosen = await ask("Writing the annotations…", (listener) => call("choose", { ...listener, choices }));
  if (chosen.refusal !== "") {
    throw new Error(chosen.refusal);
  }
  replaceText(chosen.text);
  show("tools");
  report(chosen);
}

/** Lists the operations, or only the tool with a label, and writes what the user chooses. */
export async function chooseTools(only = ""): Promise<void> {
  const operations = await ask("Reading the operations…", (listener) => call("operations", { ...listener, only }));
  dialog.value = <Chooser operations={operations} isOneTool={only !== ""} apply={apply} />;
}
