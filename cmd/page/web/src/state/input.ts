import type { Text } from "@codemirror/state";
import { computed } from "@preact/signals";
import { origin, text } from "../editor/editor";
import type { Origin } from "../editor/origin";
import type { Listener, TextFile } from "../linter/protocol";
import { profile, slug } from "./settings";

/** Everything that a result depends on. Each change makes a new one. */
export interface Input {
  text: Text;
  origin: Origin;
  slug: string;
  profile: TextFile | null;
}

export const input = computed<Input>(() => ({
  text: text.value,
  origin: origin.value,
  slug: slug.value,
  profile: profile.value,
}));

export function listenerOf({ text, origin, slug, profile }: Input): Listener {
  return { name: origin.name, text: text.toString(), slug, profile };
}
