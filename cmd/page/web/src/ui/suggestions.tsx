import type { Suggestion } from "../linter/protocol";
import { count } from "../words";

function Lines({ lines, more }: Suggestion) {
  // The pane is narrow, so the indentation that all lines share is left out.
  const shared = Math.min(...lines.map(({ text }) => text.search(/[^ ]/)).filter((column) => column >= 0));
  return (
    <pre class="suggestion">
      {lines.map(({ number, text, isCorrected }) => (
        <span key={number} class={isCorrected ? "corrected" : "muted"} data-line={number}>
          {text.slice(shared)}
        </span>
      ))}
      {more > 0 && <span class="muted">and {count(more, "more line")}</span>}
    </pre>
  );
}

/** Shows the corrected lines of a typo. */
export function Suggestions({ suggestions }: { suggestions: Suggestion[] }) {
  return suggestions.map((suggestion, index) => (
    <div key={index}>
      <h3>{index === 0 ? "After the correction" : "Or"}</h3>
      <Lines {...suggestion} />
    </div>
  ));
}
