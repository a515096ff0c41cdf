// Keeps the linter's results in step with the document and the settings.
import { computed, effect, signal } from "@preact/signals";
import { origin } from "../editor/editor";
import { call } from "../linter/client";
import type { Checked } from "../linter/protocol";
import { compare, type Comparison } from "./compare";
import { type Input, input, listenerOf } from "./input";

interface Answer<T> {
  input: Input;
  result: T;
}

export const lastCheck = signal<Answer<Checked | Error> | null>(null);
const lastReadableCheck = signal<Answer<Checked> | null>(null);
export const lastComparison = signal<Answer<Comparison> | null>(null);

/** A result stays on screen during edits, but never beside another document. */
function ofThisDocument<T>(answer: Answer<T> | null): T | null {
  return answer?.input.origin === origin.value ? answer.result : null;
}

export const check = computed(() => ofThisDocument(lastCheck.value));
export const checked = computed(() => (check.value instanceof Error ? null : check.value));
/** Stays while a half-typed line keeps the document from being read. */
export const readable = computed(() => ofThisDocument(lastReadableCheck.value));
export const comparison = computed(() => ofThisDocument(lastComparison.value));

export const compared = computed(() => {
  const result = comparison.value;
  return result instanceof Error || typeof result === "string" ? null : result;
});
export const breakingGroups = computed(() => compared.value?.groups.filter(({ severity }) => severity === "error") ?? []);
export const breakingCount = computed(() => breakingGroups.value.flatMap((group) => group.changes).length);

export const isChecked = computed(() => lastCheck.value?.input === input.value);
export const isSettled = computed(() => lastComparison.value?.input === input.value);

/** Set once the linter takes long enough to notice. Saying so at every key would flicker. */
export const isSlow = signal(false);

effect(() => {
  isSlow.value = false;
  const timer = isSettled.value ? undefined : setTimeout(() => (isSlow.value = true), 250);
  return () => clearTimeout(timer);
});

const asError = (error: unknown) => error as Error;

let running: Promise<void> | undefined;

/** Edits that arrive while the linter works are checked together afterwards. */
async function run(): Promise<void> {
  while (!isSettled.value) {
    const asked = input.value;
    const isLatest = () => asked === input.value;
    const result = await call("check", listenerOf(asked)).catch(asError);
    if (!isLatest()) {
      continue;
    }
    lastCheck.value = { input: asked, result };
    if (!(result instanceof Error) && result.isReadable) {
      lastReadableCheck.value = { input: asked, result };
    }
    const changes = result instanceof Error ? result : await compare(asked, result).catch(asError);
    if (isLatest()) {
      lastComparison.value = { input: asked, result: changes };
    }
  }
  running = undefined;
}

/** Resolves once all results are those of the latest input. */
export async function settle(): Promise<void> {
  if (!isSettled.value) {
    await (running ??= run());
  }
}

export function keepChecking(): void {
  input.subscribe(() => void settle());
}
