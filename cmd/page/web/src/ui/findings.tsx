import { convertDocument } from "../actions/convert";
import { applyFix, applyFixes, canFix } from "../actions/fix";
import { goTo } from "../actions/navigate";
import type { Finding } from "../linter/protocol";
import { countBySeverity, nounOf, severities } from "../severities";
import { check, checked, isChecked, isSlow } from "../state/results";
import { attempt, task } from "../state/status";
import { capitalize, errorText } from "../words";
import { Button } from "./button";
import { FilteredList } from "./filtered-list";
import { LineLink, RuleLink } from "./links";
import { Suggestions } from "./suggestions";
import { ChooseToolsButton } from "./tools";

const categories = severities.map((severity) => ({
  label: `${capitalize(nounOf(severity))}s`,
  has: (finding: Finding) => finding.severity === severity,
}));

function FixButton({ finding }: { finding: Finding }) {
  const { fix } = finding;
  return fix && (
    <p class="fix">
      <Button class="small fixes" disabled={!canFix()} onClick={() => applyFix(finding)}>{capitalize(fix.title)}</Button>
      {!fix.safe && <span class="muted">may publish or change a tool</span>}
    </p>
  );
}

function Card({ finding }: { finding: Finding }) {
  return (
    <li class={`card ${finding.severity}`}>
      <div class="heading">
        <span class="badge">{nounOf(finding.severity)}</span>
        <RuleLink id={finding.rule} />
        <span class="end muted line">line {finding.at.line}</span>
      </div>
      <Button class="message" onClick={() => goTo(finding.at)}>{finding.message}</Button>
      {finding.related.map((place, index) => (
        <p key={index} class="muted"><LineLink place={place} /> {place.label}</p>
      ))}
      {finding.help !== "" && <p class="help"><strong>Help:</strong> {finding.help}</p>}
      <Suggestions suggestions={finding.suggestions} />
      <FixButton finding={finding} />
    </li>
  );
}

function Toolbar({ findings, shown }: { findings: Finding[]; shown: Finding[] }) {
  const button = (which: "safe" | "all", title: string, hasAny: boolean) => (
    <Button
      class={hasAny ? "small fixes" : "small"}
      title={title}
      disabled={!hasAny || !canFix()}
      onClick={() => attempt(applyFixes(which, shown))}
    >
      Apply {which} {shown.length < findings.length && "shown "}fixes
    </Button>
  );
  return (
    <>
      {button("safe", "Apply the fixes that change no tool", shown.some(({ fix }) => fix?.safe))}
      {button("all", "Also apply the fixes that may publish or change a tool", shown.some(({ fix }) => fix))}
      <span id="finding-count" class="only-spoken" role="status">
        {countBySeverity(findings).map(({ text }) => text).join(", ")}
      </span>
    </>
  );
}

function WhyEmpty() {
  const result = check.value;
  if (result === null || (isSlow.value && !isChecked.value)) {
    return <>Checking…</>;
  }
  if (result instanceof Error) {
    return <span class="verdict error">The document was not checked. {errorText(result)}</span>;
  }
  if (result.onlyProbes) {
    return <>These are calibration probes. They have faults on purpose, so they are not checked or fixed.</>;
  }
  if (result.tools.length === 0) {
    return <>No problems found, but no operation is a tool yet.<br /><ChooseToolsButton /></>;
  }
  return <span class="verdict success">No problems found.</span>;
}

function SwaggerBanner() {
  return (
    <div class="banner info">
      <p>This document is Swagger 2. An operation that has a body can be a tool only in OpenAPI 3.</p>
      <Button class="small" disabled={task.value !== null} onClick={() => attempt(convertDocument())}>
        Convert to OpenAPI 3
      </Button>
    </div>
  );
}

export function Findings() {
  const findings = checked.value?.findings ?? [];
  return (
    <FilteredList
      items={categories.flatMap(({ has }) => findings.filter(has))}
      noun="findings"
      menus={[{ name: "Severity", categories }]}
      textOf={({ rule, message, help }) => `${rule} ${message} ${help}`}
      draw={(finding) => <Card key={finding.key} finding={finding} />}
      empty={<WhyEmpty />}
      toolbar={(shown) => <Toolbar findings={findings} shown={shown} />}
      banner={checked.value?.isSwagger && <SwaggerBanner />}
    />
  );
}
