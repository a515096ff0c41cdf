// The slug and the gateway profile. They are the only things that the page stores.
import { computed, signal } from "@preact/signals";
import { origin } from "../editor/editor";
import type { Origin } from "../editor/origin";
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

/** Another tab may have changed the other setting, so that is read again. */
function store(change: Partial<Settings>): void {
  try {
    localStorage.setItem(storageKey, JSON.stringify({ ...load(), ...change }));
  } catch {
    // A company's policy can forbid storage. The settings then last for this visit.
  }
}

const stored = load();
export const slug = signal(stored.slug);
export const profile = signal(stored.profile);

/** The document that the slug was typed for. One that is typed beside the example is for the next document. */
const slugOwner = signal<Origin | null>(null);
origin.subscribe((next) => {
  if (slugOwner.peek()?.kind === "example") {
    slugOwner.value = next;
  }
});

export const isSlugCarriedOver = computed(
  () => slug.value.trim() !== "" && origin.value.kind !== "example" && slugOwner.value !== origin.value,
);

export function setSlug(text: string): void {
  slug.value = text;
  slugOwner.value = origin.value;
  store({ slug: text });
}

export function setProfile(file: TextFile | null): void {
  profile.value = file;
  store({ profile: file });
}
