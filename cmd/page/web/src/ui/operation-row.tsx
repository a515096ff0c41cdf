import type { Operation, Texts } from "../linter/protocol";
import type { Draft } from "../state/drafts";
import { Button } from "./button";

interface Props {
  operation: Operation;
  draft: Draft;
  /** The operation as it would be with all the choices, if they change it. */
  preview: Operation | undefined;
  onChange: (change: Partial<Draft>) => void;
}

function Fields({ operation, draft, preview, onChange }: Props) {
  const bind = (field: keyof Texts) => {
    const untouched = (operation.isOptedIn || draft[field] !== undefined ? operation : (preview ?? operation))[field];
    return {
      value: draft[field] ?? untouched,
      placeholder: untouched,
      onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange({ [field]: currentTarget.value }),
    };
  };
  const code = { class: "code", spellcheck: false, autocomplete: "off" };
  return (
    <div class="fields">
      <label>Name <input {...code} {...bind("name")} /></label>
      <label>Description <textarea rows={2} {...bind("description")} /></label>
      {(operation.isOptedIn || operation.handler !== "") && (
        <>
          <label>Handler <input {...code} list="handlers" {...bind("handler")} /></label>
          <label>Workflow space ID <input {...code} {...bind("workflowSpaceId")} /></label>
        </>
      )}
    </div>
  );
}

function ArgumentFields({ operation, draft, onChange }: Props) {
  const { hidden, argumentDescriptions } = draft;
  return (
    <div class="fields">
      <h3>Arguments</h3>
      <p class="muted">Hiding an argument removes it from this operation in the document.</p>
      {operation.arguments.map(({ name, description, isRequired }) => (
        <div key={name} class="argument">
          <code>{name}</code>
          <textarea rows={1} aria-label={`Description of ${name}`} disabled={hidden.includes(name)}
            value={argumentDescriptions.get(name) ?? description} placeholder={description}
            onInput={(event) => onChange({ argumentDescriptions: new Map(argumentDescriptions).set(name, event.currentTarget.value) })} />
          {isRequired ? <span class="required">required</span> : (
            <label>
              <input type="checkbox" aria-label={`Hide ${name}`} checked={hidden.includes(name)}
                onChange={() => onChange({ hidden: hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name] })} />
              Hide
            </label>
          )}
        </div>
      ))}
    </div>
  );
}

export function OperationRow(props: Props) {
  const { operation, draft, preview, onChange } = props;
  const { label, summary, tags, isOptedIn } = operation;
  const { toolName, verdict, causes } = (draft.isTicked ? preview : undefined) ?? operation;
  const isOpen = draft.isTicked && draft.isOpen;
  const isRemoved = isOptedIn && !draft.isTicked;
  const isAsToday = isOptedIn && draft.isTicked && verdict === operation.verdict;
  return (
    <li class={`operation ${isRemoved ? "dropped" : verdict}`} aria-label={label}>
      <div class="heading">
        <label class="code">
          <input type="checkbox" checked={draft.isTicked} onChange={() => onChange({ isTicked: !draft.isTicked })} />
          {label}
        </label>
        {operation.isDeprecated && <span class="muted">deprecated</span>}
        {draft.isTicked && !isOpen && <Button class="link" onClick={() => onChange({ isOpen: true })}>Edit</Button>}
        <span class={isAsToday ? "badge end" : "badge outlined end"}>
          {isAsToday ? verdict : `would be ${isRemoved ? "removed" : verdict}`}
        </span>
      </div>
      <p class="names">
        <code class="tool-name">{toolName}</code>
        {tags.map((tag) => <span key={tag} class="tag">{tag}</span>)}
      </p>
      {summary !== "" && <p class={isOpen ? "description" : "description short"}>{summary}</p>}
      {causes.map((cause) => <p key={cause} class="muted cause">{cause}</p>)}
      {isOpen && <Fields {...props} />}
      {isOpen && operation.arguments.length > 0 && <ArgumentFields {...props} />}
    </li>
  );
}
