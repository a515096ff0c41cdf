import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { ChangeSpec, StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
  type ViewUpdate,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { capitalize } from "./dom";
import { fileName } from "./file-name";
import type { Finding, Fix, Span } from "./protocol";

// The colours are in style.css, which has a light and a dark set.
const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--string)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.labelName, tags.typeName], color: "var(--accent)" },
]);

export function createEditor(parent: HTMLElement, text: string, onChange: (update: ViewUpdate) => void): EditorView {
  return new EditorView({
    parent,
    doc: text,
    extensions: [
      lintGutter(),
      lineNumbers(),
      history(),
      fileName,
      drawSelection(),
      highlightActiveLine(),
      yaml(), // JSON is YAML too
      syntaxHighlighting(highlighting),
      placeholder("Paste an OpenAPI document here, as YAML or JSON."),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": "OpenAPI document", "aria-describedby": "editor-keys" }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) {
          onChange(update);
        }
      }),
    ],
  });
}

export function underline(view: EditorView, findings: Finding[], applyFix: (fix: Fix) => void): void {
  const diagnostics = findings.map(({ at, severity, rule, message, help, fix }): Diagnostic => ({
    from: at.from,
    to: at.to,
    severity,
    source: rule,
    message: help === "" ? message : `${message}\nHelp: ${help}`,
    actions: fix ? [{ name: capitalize(fix.title), apply: () => applyFix(fix) }] : [],
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function goTo(view: EditorView, { from, to }: Span): void {
  const end = view.state.doc.length;
  view.dispatch({
    selection: { anchor: Math.min(from, end), head: Math.min(to, end) },
    effects: EditorView.scrollIntoView(Math.min(from, end), { y: "center" }),
  });
  view.focus();
}

/** Makes a change that one undo takes back. */
export function change(view: EditorView, changes: ChangeSpec, ...effects: StateEffect<unknown>[]): void {
  view.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
}

/** Replaces only the part that differs, so that the view stays where it is. */
export function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shared = Math.min(old.length, text.length);
  let start = 0;
  while (start < shared && old[start] === text[start]) {
    start++;
  }
  let end = 0;
  while (end < shared - start && old[old.length - 1 - end] === text[text.length - 1 - end]) {
    end++;
  }
  change(view, { from: start, to: old.length - end, insert: text.slice(start, text.length - end) });
}
