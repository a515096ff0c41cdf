// What the edits change for agents.
import { origin } from "../editor/editor";
import type { ChangeGroup } from "../linter/protocol";
import { comparison, isSlow } from "../state/results";
import { errorText } from "../words";

export function ChangeGroups({ groups }: { groups: ChangeGroup[] }) {
  return (
    <>
      {groups.map(({ title, severity, changes }) => (
        <section key={title} class={severity}>
          <h3>{title} <span class="count">{changes.length}</span></h3>
          <ul class="list">
            {changes.map(({ tool, message }, index) => (
              <li key={index} class="card">
                <strong class="code">{tool}</strong>
                <p>{message}</p>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Outcome() {
  const result = comparison.value;
  const empty = (text: string) => <p class="empty">{isSlow.value ? "Checking…" : text}</p>;
  if (result === null) {
    return empty("Checking…");
  }
  if (result === "no original") {
    return empty("Paste or open a document. This list then shows what your edits change for agents.");
  }
  if (result === "not edited") {
    return empty("You have not edited the document. This list will show what your edits change for agents.");
  }
  if (result instanceof Error) {
    return empty(`The document was not compared. ${errorText(result)}`);
  }
  return (
    <>
      {result.caveats.map((caveat) => <p key={caveat} class="banner warning">{caveat}</p>)}
      <ChangeGroups groups={result.groups} />
      {result.groups.length + result.caveats.length === 0 && empty("No changes to tool names, descriptions, handlers or inputs.")}
    </>
  );
}

export function Changes() {
  const { kind, name } = origin.value;
  const original = {
    example: "the example",
    opened: `${name} as you opened it`,
    pasted: "the document as you first pasted it",
    typed: "",
  }[kind];
  return (
    <div class="scroller">
      {original !== "" && <p class="summary lead">Compared with {original}. Responses and security are not compared.</p>}
      <Outcome />
    </div>
  );
}
