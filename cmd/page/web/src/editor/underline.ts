import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Finding, Fix } from "../linter/protocol";
import { capitalize } from "../words";
import { view } from "./editor";

export function underline(findings: Finding[], applyFix: (fix: Fix) => void): void {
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
