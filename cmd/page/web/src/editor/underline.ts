import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Finding } from "../linter/protocol";
import { capitalize } from "../words";
import { view } from "./editor";

export function underline(findings: Finding[], applyFix: (finding: Finding) => void): void {
  const diagnostics = findings.map((finding): Diagnostic => {
    const { at, severity, rule, message, help, fix } = finding;
    return {
      from: at.from,
      to: at.to,
      severity,
      source: rule,
      message: help === "" ? message : `${message}\nHelp: ${help}`,
      actions: fix ? [{ name: capitalize(fix.title), apply: () => applyFix(finding) }] : [],
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
