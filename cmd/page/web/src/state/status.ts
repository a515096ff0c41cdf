// What the status bar says: the task that is running, or else the last notice.
import { signal } from "@preact/signals";
import { errorText } from "../words";

interface Notice {
  text: string;
  tone: "info" | "success" | "warning" | "error";
}

export const notice = signal<Notice | null>(null);

/** While a task runs, the buttons that would start another are disabled. Typing goes on. */
export const task = signal<string | null>(null);

export function say(text: string, tone: Notice["tone"] = "success"): void {
  notice.value = { text, tone };
}

export async function runTask<T>(label: string, work: () => Promise<T>): Promise<T> {
  if (task.value !== null) {
    throw new Error("the page is still busy; try again when it has finished");
  }
  notice.value = null;
  task.value = label;
  try {
    return await work();
  } finally {
    task.value = null;
  }
}

/** Shows an action's failure as a notice. */
export function attempt(action: Promise<unknown>): void {
  action.catch((error: unknown) => say(errorText(error), "error"));
}
