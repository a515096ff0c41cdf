import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Finding } from "../linter/protocol";
import { capitalize } from "../words";
import { view } from "./editor";
import { focusToEdit } from "./tab-key";

export function underline(findings: Finding[], applyFix: (finding: Finding) => void): void {
  const diagnostics = findings.map((finding): Diagnostic => {
    const { at, severity, rule, message, help, fix } = finding;
    const apply = () => {
      focusToEdit(view); // the tooltip's button has the focus, and is about to go
      applyFix(finding);
    };
    return {
      from: at.from,
      to: at.to,
      severity,
      source: rule,
      message: help === "" ? message : `${message}\nHelp: ${help}`,
      actions: fix ? [{ name: capitalize(fix.title), apply }] : [],
    };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
