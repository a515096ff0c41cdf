import type { Finding, Severity } from "./linter/protocol";
import { count } from "./words";

/** The most severe comes first. */
export const severities: Severity[] = ["error", "warning", "info"];

export function nounOf(severity: Severity): string {
  return severity === "info" ? "note" : severity;
}

/** Returns words such as "2 errors" for each severity that has findings. */
export function countBySeverity(findings: Finding[]): { severity: Severity; text: string }[] {
  return severities.flatMap((severity) => {
    const n = findings.filter((finding) => finding.severity === severity).length;
    return n > 0 ? [{ severity, text: count(n, nounOf(severity)) }] : [];
  });
}
