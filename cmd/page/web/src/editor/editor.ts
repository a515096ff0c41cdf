// The page's one editor, and the ways to change its text.
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap } from "@codemirror/lint";
import { diff } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import type { ChangeSpec, StateEffect } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { computed, signal } from "@preact/signals";
import example from "../example.yaml";
import type { Span, TextFile } from "../linter/protocol";
import { indentation } from "./indent";
import { lastTextField, originField, setOrigin } from "./origin";
import { tabKey } from "./tab-key";

// The colours are in styles/theme.css, which has a light and a dark set.
const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--key)" },
  { tag: [tags.string, tags.special(tags.string)], color: "var(--string)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.labelName, tags.typeName], color: "var(--accent)" },
]);

export const view = new EditorView({
  doc: example,
  extensions: [
    lintGutter(),
    lineNumbers(),
    history(),
    originField,
    lastTextField,
    drawSelection(),
    highlightActiveLine(),
    tooltips({ tooltipSpace: ({ dom }) => dom.getBoundingClientRect() }), // or they would cover the findings
    indentation,
    yaml(), // JSON is YAML too
    syntaxHighlighting(highlighting),
    placeholder("Paste an OpenAPI document here, as YAML or JSON."),
    keymap.of([...defaultKeymap, ...searchKeymap, ...lintKeymap]),
    keymap.of(historyKeymap.map((binding) => ({ ...binding, scope: "editor page" }))),
    tabKey,
    EditorView.contentAttributes.of({ "aria-label": "OpenAPI document", "aria-describedby": "editor-keys" }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) {
        edited.value = update.state;
      }
    }),
  ],
});

/** The editor's state after the last edit. */
export const edited = signal(view.state);
export const text = computed(() => edited.value.doc);
export const origin = computed(() => edited.value.field(originField));

export function select({ from, to }: Span): void {
  const end = view.state.doc.length;
  view.dispatch({
    selection: { anchor: Math.min(from, end), head: Math.min(to, end) },
    effects: EditorView.scrollIntoView(Math.min(from, end), { y: "center" }),
  });
}

/** Makes a change that one undo takes back. */
export function change(changes: ChangeSpec, ...effects: StateEffect<unknown>[]): void {
  view.dispatch({ changes, effects, annotations: isolateHistory.of("full") });
}

export function showFile(file: TextFile): void {
  const insert = view.state.toText(file.text);
  const lineEnd = file.text.includes("\r\n") ? "\r\n" : "\n";
  change({ from: 0, to: view.state.doc.length, insert }, setOrigin.of({ name: file.name, kind: "opened", text: insert, lineEnd }));
  select({ from: 0, to: 0 });
}

/** Replaces only the parts that differ, so that the view and the cursor stay where they are. */
export function replaceText(next: string): void {
  const differences = diff(view.state.doc.toString(), next, { timeout: 500 });
  change(differences.map(({ fromA, toA, fromB, toB }) => ({ from: fromA, to: toA, insert: next.slice(fromB, toB) })));
}
