import { origin } from "../editor/editor";
import { countBySeverity } from "../severities";
import { type Pane, show, shownIn, type View } from "../state/layout";
import { breakingCount, checked, readable } from "../state/results";
import { capitalize } from "../words";

/** What a tab says about its view. One that shares its pane has room only for the most severe findings. */
function Hint({ view, isAlone }: { view: View; isAlone: boolean }) {
  const findings = checked.value?.findings ?? [];
  const tools = readable.value?.tools ?? [];
  switch (view) {
    case "document":
      return <span class="name">{origin.value.kind === "opened" ? origin.value.name : origin.value.kind}</span>;
    case "findings":
      return countBySeverity(findings)
        .slice(0, isAlone ? undefined : 1)
        .map(({ severity, text }) => <span key={severity} class={`count ${severity}`}>{text}</span>);
    case "tools":
      return tools.length > 0 && <span class="count">{tools.length}</span>;
    case "changes":
      return breakingCount.value > 0 && <span class="count error">{breakingCount.value} breaking</span>;
  }
}

const keySteps: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs({ pane, column }: { pane: Pane; column: number }) {
  const onKeyDown = (from: number, { key }: KeyboardEvent) => {
    const step = keySteps[key];
    const next = step && pane.views.at((from + step) % pane.views.length);
    if (next) {
      show(next);
      document.getElementById(`${next}-tab`)?.focus();
    }
  };
  return (
    <div role="tablist" style={{ gridColumn: column }} data-repeatable>
      {pane.views.map((view, index) => (
        <button
          key={view}
          id={`${view}-tab`}
          type="button"
          role="tab"
          aria-controls={view}
          aria-selected={view === shownIn(pane)}
          tabIndex={view === shownIn(pane) && pane.views.length > 1 ? 0 : -1}
          onClick={() => show(view)}
          onKeyDown={(event) => onKeyDown(index, event)}
        >
          {capitalize(view)} <Hint view={view} isAlone={pane.views.length === 1} />
        </button>
      ))}
    </div>
  );
}
