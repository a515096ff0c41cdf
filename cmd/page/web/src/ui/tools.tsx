import { type Signal, useSignal } from "@preact/signals";
import { chooseTools } from "../actions/choose";
import { goTo } from "../actions/navigate";
import type { Tool } from "../linter/protocol";
import { check, checked, lastCheck, readable } from "../state/results";
import { isSlugCarriedOver, setSlug, slug } from "../state/settings";
import { attempt, task } from "../state/status";
import { Button } from "./button";
import { FilteredList } from "./filtered-list";
import { LineLink, RuleLink } from "./links";
import { ToolDetails } from "./tool-details";
import { verdictCategories } from "./verdicts";

// A closed card shows this many reasons, and counts the rest.
const firstReasons = 3;

/** The keys of the tools that are open. The list holds them, since a card can be gone for a while during an edit. */
type OpenTools = Signal<string[]>;

function Card({ tool, open }: { tool: Tool; open: OpenTools }) {
  const isOpen = open.value.includes(tool.key);
  const toggle = () => (open.value = isOpen ? open.value.filter((key) => key !== tool.key) : [...open.value, tool.key]);
  const reasons = isOpen ? tool.reasons : tool.reasons.slice(0, firstReasons);
  return (
    <li class={`card ${tool.verdict}`}>
      <div class="heading">
        <Button class="message code" onClick={() => goTo(tool.at)}>{tool.name}</Button>
        <Button class="link edit end" disabled={task.value !== null} onClick={() => attempt(chooseTools(tool.operation))}>
          Edit
        </Button>
        <span class="badge">{tool.verdict}</span>
      </div>
      <p class="muted code">{tool.operation}</p>
      <p class={isOpen ? "description" : "description short"}>{tool.description}</p>
      {reasons.length > 0 && (
        <ul class="reasons">
          {reasons.map(({ cause, rule, at }, index) => (
            <li key={index}>{cause} (<LineLink place={at} />) <RuleLink id={rule} /></li>
          ))}
          {reasons.length < tool.reasons.length && <li class="muted">and {tool.reasons.length - reasons.length} more</li>}
        </ul>
      )}
      <button type="button" class="disclosure" aria-expanded={isOpen} onClick={toggle} data-repeatable>
        Details {!isOpen && <span class="muted code">{tool.argumentNames.join(", ")}</span>}
      </button>
      {isOpen && <ToolDetails tool={tool} />}
    </li>
  );
}

function whyEmpty(): string {
  if (check.value === null) {
    return "Checking…";
  }
  return checked.value?.isReadable
    ? 'No operation is a tool yet. Click "Choose tools" to pick some.'
    : "The tools are shown once the document can be read.";
}

function SlugBanner() {
  if (readable.value === null) {
    return null;
  }
  if (lastCheck.value?.input.slug.trim() === "") {
    return (
      <p id="slug-hint" class="banner warning">
        These names assume the slug "{readable.value.slug}". Type the real one at the top.
      </p>
    );
  }
  return isSlugCarriedOver.value ? (
    <p id="slug-hint" class="banner warning">
      You typed the slug "{slug.value}" for another document. Change it at the top, or{" "}
      <Button class="link" onClick={() => setSlug(slug.value)}>keep it</Button>.
    </p>
  ) : null;
}

export function ChooseToolsButton() {
  const isDisabled = !checked.value?.isReadable || task.value !== null;
  return <Button class="small" disabled={isDisabled} onClick={() => attempt(chooseTools())}>Choose tools</Button>;
}

export function Tools() {
  const open: OpenTools = useSignal([]);
  const isStale = readable.value !== null && !checked.value?.isReadable;
  const toolbar = () => (
    <>
      <ChooseToolsButton />
      <span id="tool-count" class="summary end">{isStale ? "As last read" : readable.value?.summary}</span>
    </>
  );
  return (
    <FilteredList
      items={readable.value?.tools ?? []}
      isStale={isStale}
      noun="tools"
      menus={[{ name: "Verdict", categories: verdictCategories }]}
      textOf={(tool) => [tool.name, tool.operation, tool.description, ...tool.reasons.map(({ rule }) => rule)].join(" ")}
      draw={(tool) => <Card key={tool.key} tool={tool} open={open} />}
      empty={whyEmpty()}
      toolbar={toolbar}
      banner={<SlugBanner />}
    />
  );
}
