import type { Listener } from "../linter/protocol";
import { input, listenerOf } from "../state/input";
import { runTask } from "../state/status";

/** Asks the linter about the document, as a task. Typing goes on, and makes the answer worthless. */
export async function ask<T>(label: string, question: (listener: Listener) => Promise<T>): Promise<T> {
  const asked = input.value;
  const answer = await runTask(label, () => question(listenerOf(asked)));
  if (asked !== input.value) {
    throw new Error("you edited the document or its settings in the meantime, so nothing was done; try again");
  }
  return answer;
}
