import type { Operation } from "../linter/protocol";
import { checked } from "../state/results";
import { Button } from "./button";

/** The name and description that the user wants for a chosen operation. */
export type Draft = Pick<Operation, "name" | "description">;

interface Props {
  operation: Operation;
  draft: Draft | undefined;
  onChange: (draft: Draft | undefined) => void;
}

function Fields({ operation, draft, onChange }: Props & { draft: Draft }) {
  return (
    <div class="fields">
      <label>
        Name
        <span class="prefixed code">
          <span class="muted" aria-hidden="true">{checked.value?.slug}_</span>
          <input spellcheck={false} autocomplete="off" value={draft.name} placeholder={operation.name}
            onInput={(event) => onChange({ ...draft, name: event.currentTarget.value })} />
        </span>
      </label>
      <label>
        Description
        <textarea rows={2} value={draft.description} placeholder={operation.description}
          onInput={(event) => onChange({ ...draft, description: event.currentTarget.value })} />
      </label>
    </div>
  );
}

export function OperationRow({ operation, draft, onChange }: Props) {
  const { label, summary, isOptedIn, verdict, causes, name, description } = operation;
  const toggle = () => onChange(draft ? undefined : { name, description });
  return (
    <li class={`operation ${verdict}`} aria-label={label}>
      <div class="heading">
        <label class="code">
          <input type="checkbox" checked={isOptedIn || draft !== undefined} disabled={isOptedIn} onChange={toggle} />
          {label}
        </label>
        {operation.isDeprecated && <span class="muted">deprecated</span>}
        {isOptedIn && <Button class="link" onClick={toggle}>{draft ? "Leave as it is" : "Edit"}</Button>}
        <span class={isOptedIn ? "badge end" : "badge outlined end"}>{isOptedIn ? verdict : `would be ${verdict}`}</span>
      </div>
      {summary !== "" && <p class={draft ? "description" : "description short"}>{summary}</p>}
      {causes.map((cause) => <p key={cause} class="muted cause">{cause}</p>)}
      {draft && <Fields operation={operation} draft={draft} onChange={onChange} />}
    </li>
  );
}
