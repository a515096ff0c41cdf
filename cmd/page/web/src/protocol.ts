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
  edits: (Span & { insert: string })[];
}

export type Severity = "error" | "warning" | "info";

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  help: string;
  at: Place;
  related: Place[];
  fix: Fix | null;
}

export interface Argument {
  name: string;
  depth: number;
  type: string;
  required: boolean;
  limits: string[];
  description: string;
}

export interface Tool {
  name: string;
  operation: string;
  verdict: "published" | "uncertain" | "dropped";
  description: string;
  at: Place;
  arguments: Argument[];
  reasons: { rule: string; cause: string; at: Place }[];
}

export interface Checked {
  slug: string;
  summary: string;
  findings: Finding[];
  tools: Tool[];
  isReadable: boolean;
  onlyProbes: boolean;
}

export interface Methods {
  check(listener: Listener): Checked;
  fix(request: Listener & { unsafe: boolean }): { text: string; count: number };
  decode(base64: string): { text: string; isUnicode: boolean };
  checkProfile(file: TextFile): true;
  rulePage(id: string): string;
}

/** The first message to the worker: both programs, packed and in Base64. */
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
