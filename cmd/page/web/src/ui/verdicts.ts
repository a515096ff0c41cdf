import type { Verdict } from "../linter/protocol";
import type { Category } from "./filtered-list";

export const verdictCategories: Category<{ verdict: Verdict }>[] = [
  { label: "Published", has: ({ verdict }) => verdict === "published" },
  { label: "Uncertain", has: ({ verdict }) => verdict === "uncertain" },
  { label: "Dropped", has: ({ verdict }) => verdict === "dropped" },
];
