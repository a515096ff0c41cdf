// The slug and the gateway profile. They are the only things that the page stores.
import { effect, signal } from "@preact/signals";
import type { TextFile } from "../linter/protocol";

const storageKey = "xmcplint-settings-1";

interface Settings {
  slug: string;
  profile: TextFile | null;
}

function load(): Settings {
  try {
    const { slug, profile } = JSON.parse(localStorage.getItem(storageKey) ?? "{}") as Partial<Settings>;
    const isFile = typeof profile?.name === "string" && typeof profile.text === "string";
    return { slug: typeof slug === "string" ? slug : "", profile: isFile ? profile : null };
  } catch {
    return { slug: "", profile: null };
  }
}

const stored = load();
export const slug = signal(stored.slug);
export const profile = signal(stored.profile);

effect(() => {
  const settings: Settings = { slug: slug.value, profile: profile.value };
  try {
    localStorage.setItem(storageKey, JSON.stringify(settings));
  } catch {
    // A company's policy can forbid storage. The settings then last for this visit.
  }
});
