import { replaceText } from "../editor/editor";
import { call } from "../linter/client";
import type { EnableStep, Verdict } from "../linter/protocol";
import { show } from "../state/layout";
import { say } from "../state/status";
import { Chooser } from "../ui/chooser";
import { dialog } from "../ui/dialog";
import { count } from "../words";
import { ask } from "./ask";

function report(verdicts: Verdict[]): void {
  const done = `Wrote the annotations of ${count(verdicts.length, "tool")}.`;
  const others = verdicts.filter((verdict) => verdict !== "published").length;
  if (others > 0) {
    say(`${done} The gateway may not publish ${count(others, "tool")}, and the findings say why.`, "warning");
  } else {
    say(done);
  }
}

/** Lists the operations, and writes the annotations of those that the user chooses. */
export async function chooseTools(): Promise<void> {
  const operations = await ask("Reading the operations…", (listener) => call("operations", listener));
  const apply = async (steps: EnableStep[]) => {
    const enabled = await ask("Writing the annotations…", (listener) => call("enable", { ...listener, steps }));
    replaceText(enabled.text);
    show("tools");
    report(enabled.verdicts);
  };
  dialog.value = <Chooser operations={operations} apply={apply} />;
}
