// What the page and the linter say to each other. The Go side is cmd/page/api.

export interface TextFile {
  name: string;
  text: string;
}

export interface Listener extends TextFile {
  slug: string;
  profile: TextFile | null;
}

export interface Span {
  from: number;
  to: number;
}

export interface Place extends Span {
  line: number;
  label: string;
}

export interface Fix {
  title: string;
  safe: boolean;
}

/** Some lines as they would be after the correction of a typo. */
export interface Suggestion {
  lines: { number: number; text: string; isCorrected: boolean }[];
  more: number;
}

export type Severity = "error" | "warning" | "info";

export interface Finding {
  /** Stays the same across edits. */
  key: string;
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  at: Place;
  related: Place[];
  fix: Fix | null;
  /** If there are several, only the author can choose. */
  suggestions: Suggestion[];
}

export interface Argument {
  name: string;
  depth: number;
  type: string;
  required: boolean;
  limits: string[];
  description: string;
}

export type Verdict = "published" | "uncertain" | "dropped";

export interface Tool {
  /** Stays the same across edits. */
  key: string;
  name: string;
  operation: string;
  verdict: Verdict;
  description: string;
  at: Place;
  argumentNames: string[];
  reasons: { rule: string; cause: string; at: Place }[];
}

export interface ToolInput {
  arguments: Argument[];
  mayHaveMore: boolean;
  /** Empty if the input is recursive, or too large to write out. */
  schema: string;
}

export interface Checked {
  slug: string;
  summary: string;
  findings: Finding[];
  tools: Tool[];
  isJSON: boolean;
  isReadable: boolean;
  isSwagger: boolean;
  onlyProbes: boolean;
}

export interface ChangeGroup {
  title: string;
  /** "error" is for breaking changes. */
  severity: Severity;
  changes: { tool: string; message: string }[];
}

export interface Compared {
  /** If this is false, nothing was compared. */
  isOriginalReadable: boolean;
  groups: ChangeGroup[];
  caveats: string[];
}

export interface Fixed {
  text: string;
  count: number;
  /** Those that were not opted in before. */
  newTools: string[];
  changedTools: string[];
}

export interface Converted {
  text: string;
  groups: { title: string; steps: { line: number; message: string }[] }[];
}

export interface Operation {
  /** The method and the path. */
  label: string;
  summary: string;
  tags: string[];
  isDeprecated: boolean;
  isOptedIn: boolean;
  handler: string;
  workflowSpaceId: string;
  /** The rest is what its tool has, or would have if it were opted in. */
  toolName: string;
  verdict: Verdict;
  causes: string[];
  /** Without the slug. */
  name: string;
  description: string;
  /** Empty unless only this operation was asked for. */
  arguments: { name: string; description: string; isRequired: boolean }[];
}

export interface Handler {
  handler: string;
  workflowSpaceId: string;
}

export type Texts = Handler & Pick<Operation, "name" | "description">;

/** What the user wants for one operation. An empty text changes nothing. */
export interface Choice extends Texts {
  label: string;
  isTicked: boolean;
  hide: string[];
  describe: { argument: string; text: string }[];
}

export interface Chosen {
  text: string;
  /** The operations that are changed and opted in, as they are in the text. */
  tools: Operation[];
  /** Those that were not chosen, but get another verdict. */
  others: Operation[];
  optedOut: number;
  /** The other tools that share a described argument. */
  alsoDescribed: string[];
  /** Unless this is empty, the text must not be used. */
  refusal: string;
}

export interface Methods {
  check(listener: Listener): Checked;
  /** Describes a tool of the last check. */
  toolInput(key: string): ToolInput;
  /** Compares the document of the last check with the original, and with the last copy unless that is empty. */
  compare(original: Listener & { copied: string }): Compared;
  /** Returns the fix of a finding of the last check. */
  fixEdits(key: string): (Span & { insert: string })[];
  /** With the keys of some findings of the last check, it fixes only those. */
  fix(request: Listener & { unsafe: boolean; only?: string[] }): Fixed;
  convert(listener: Listener): Converted;
  /** With a label, it returns only that tool. */
  operations(request: Listener & { only: string }): Operation[];
  choose(request: Listener & { choices: Choice[] }): Chosen;
  decode(base64: string): { text: string; isUnicode: boolean; isProfile: boolean };
  checkProfile(file: TextFile): true;
  rulePage(id: string): string;
}

/** The first message to the worker: both programs, packed and in Base85. */
export interface Programs {
  decoder: string;
  linter: string;
}

export interface Call {
  method: keyof Methods;
  parameters: unknown;
}

export interface Reply {
  result?: unknown;
  error?: string;
}
