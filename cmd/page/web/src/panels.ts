// Draws the lists of findings and tools.
import { button, capitalize, count, make } from "./dom";
import type { Argument, Finding, Fix, Place, Severity, Tool } from "./protocol";

export interface Actions {
  goTo(place: Place): void;
  applyFix(fix: Fix): void;
  showRule(id: string): void;
}

// Drawing more than this would slow down typing.
const shownAtFirst = 50;

export function drawList<T>(list: HTMLElement, items: T[], draw: (item: T) => HTMLElement, empty: string): void {
  list.replaceChildren(...items.slice(0, shownAtFirst).map(draw));
  if (items.length === 0) {
    list.append(make("li", "empty", empty));
  } else if (items.length > shownAtFirst) {
    const showRest = () => {
      const rest = items.slice(shownAtFirst).map(draw);
      more.replaceWith(...rest);
      rest[0]?.querySelector("button")?.focus();
    };
    const more = make("li", "empty", button("link", showRest, `Show ${items.length - shownAtFirst} more`));
    list.append(more);
  }
}

const severities: Severity[] = ["error", "warning", "info"];

export function errorsFirst(findings: Finding[]): Finding[] {
  return severities.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

export function countFindings(findings: Finding[]): string {
  return severities
    .map((severity) => ({ severity, n: findings.filter((finding) => finding.severity === severity).length }))
    .filter(({ n }) => n > 0)
    .map(({ severity, n }) => count(n, severity === "info" ? "note" : severity))
    .join(", ");
}

function lineLink(place: Place, actions: Actions): HTMLElement {
  return button("link", () => actions.goTo(place), `line ${place.line}`);
}

function ruleLink(id: string, actions: Actions): HTMLElement {
  const link = button("link code", () => actions.showRule(id), id);
  link.title = "Read about this rule";
  return link;
}

export function drawFinding(finding: Finding, actions: Actions): HTMLElement {
  const { fix } = finding;
  const related = finding.related.map((place) => make("p", "muted", lineLink(place, actions), ` ${place.label}`));
  return make(
    "li",
    `card ${finding.severity}`,
    make(
      "div",
      "heading",
      make("span", "badge", finding.severity),
      ruleLink(finding.rule, actions),
      make("span", "end muted", `line ${finding.at.line}`),
    ),
    button("message", () => actions.goTo(finding.at), finding.message),
    ...related,
    finding.help !== "" && make("p", "help", make("strong", "", "Help: "), finding.help),
    fix &&
      make(
        "p",
        "fix",
        button("small", () => actions.applyFix(fix), capitalize(fix.title)),
        !fix.safe && make("span", "muted", "may publish or change a tool"),
      ),
  );
}

function drawArgument(argument: Argument): HTMLElement {
  const row = make(
    "li",
    "",
    make("code", "", argument.name),
    argument.required && make("span", "required", " required"),
    make("span", "muted", ` ${[argument.type, ...argument.limits].join(", ")}`),
  );
  row.style.marginLeft = `${argument.depth}em`;
  row.title = argument.description;
  return row;
}

export function drawTool(tool: Tool, actions: Actions): HTMLElement {
  const reasons = tool.reasons
    .slice(0, shownAtFirst)
    .map(({ cause, rule, at }) => make("li", "", `${cause} (`, lineLink(at, actions), ") ", ruleLink(rule, actions)));
  const isListed = tool.verdict !== "dropped";
  return make(
    "li",
    `card ${tool.verdict}`,
    make(
      "div",
      "heading",
      button("message code", () => actions.goTo(tool.at), tool.name),
      make("span", "badge end", tool.verdict),
    ),
    make("p", "muted code", tool.operation),
    isListed && make("p", "description", tool.description),
    reasons.length > 0 && make("ul", "reasons", ...reasons),
    isListed &&
      (tool.arguments.length > 0
        ? make("ul", "arguments", ...tool.arguments.map(drawArgument))
        : make("p", "muted", "No arguments")),
  );
}
