import { call } from "../linter/client";
import type { EnableStep, Verdict } from "../linter/protocol";
import { show } from "../state/layout";
import { input, listenerOf } from "../state/input";
import { runTask, say } from "../state/status";
import { Chooser } from "../ui/chooser";
import { dialog } from "../ui/dialog";
import { count } from "../words";
import { rewrite } from "./rewrite";

function report(verdicts: Verdict[]): void {
  const done = `Wrote the annotations of ${count(verdicts.length, "tool")}.`;
  const others = verdicts.filter((verdict) => verdict !== "published").length;
  if (others > 0) {
    say(`${done} The findings say why ${others} may not be published.`, "warning");
  } else {
    say(done);
  }
}

/** Lists the operations, and writes the annotations of those that the user chooses. */
export async function chooseTools(): Promise<void> {
  const asked = input.value;
  const operations = await runTask("Reading the operations…", () => call("operations", listenerOf(asked)));
  const apply = async (steps: EnableStep[]) => {
    const enabled = await runTask("Writing the annotations…", () => call("enable", { ...listenerOf(asked), steps }));
    rewrite(asked, enabled.text);
    show("tools");
    report(enabled.verdicts);
  };
  dialog.value = <Chooser operations={operations} apply={apply} />;
}
