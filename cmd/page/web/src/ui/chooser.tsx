// The dialog in which the user opts operations in, and names and describes tools.
import { useState } from "preact/hooks";
import type { EnableStep, Operation } from "../linter/protocol";
import { checked } from "../state/results";
import { task } from "../state/status";
import { count, errorText } from "../words";
import { Button } from "./button";
import { closeDialog, Dialog } from "./dialog";
import { type Category, FilteredList } from "./filtered-list";
import { type Draft, OperationRow } from "./operation-row";
import { verdictCategories } from "./verdicts";

const categories: Category<Operation>[] = [
  { label: "Opted in", has: ({ isOptedIn }) => isOptedIn },
  { label: "Not opted in", has: ({ isOptedIn }) => !isOptedIn },
  ...verdictCategories,
];

type Handler = Pick<EnableStep, "handler" | "workflowSpaceId">;

/** The operations with a text of the user's come first, so that the names of the others can avoid theirs. */
function stepsOf(drafts: Map<Operation, Draft>, handler: Handler): EnableStep[] {
  const steps: EnableStep[] = [];
  const plain: string[] = [];
  for (const [operation, draft] of drafts) {
    const ifEdited = (field: keyof Draft) => (draft[field] === operation[field] ? "" : draft[field].trim());
    const texts = { name: ifEdited("name"), description: ifEdited("description") };
    if (operation.isOptedIn && operation.handler !== "") {
      steps.push({ labels: [operation.label], ...texts });
    } else if (texts.name !== "" || texts.description !== "") {
      steps.push({ labels: [operation.label], ...texts, ...handler });
    } else {
      plain.push(operation.label);
    }
  }
  return plain.length > 0 ? [...steps, { labels: plain, ...handler }] : steps;
}

interface Props {
  operations: Operation[];
  apply: (steps: EnableStep[]) => Promise<void>;
}

export function Chooser({ operations, apply }: Props) {
  const handlers = [...new Set(operations.map(({ handler }) => handler).filter((name) => name !== ""))];
  const [drafts, setDrafts] = useState(new Map<Operation, Draft>());
  const [handler, setHandler] = useState("");
  const [workflowSpaceId, setWorkflowSpaceId] = useState("");
  const [problem, setProblem] = useState("");
  const [isLeaving, setIsLeaving] = useState(false);

  const setDraft = (operation: Operation, draft: Draft | undefined) => {
    const next = new Map(drafts);
    if (draft) {
      next.set(operation, draft);
    } else {
      next.delete(operation);
    }
    setDrafts(next);
    setProblem("");
    setIsLeaving(false);
  };
  const chosen = [...drafts.keys()];
  const withoutHandler = chosen.filter((operation) => operation.handler === "");
  const isBusy = task.value !== null;

  const submit = () => {
    if (withoutHandler.some(({ isOptedIn }) => !isOptedIn) && handler.trim() === "") {
      setProblem("Type the name of the handler. The gateway drops a tool that has none.");
      document.getElementById("handler")?.focus();
      return;
    }
    apply(stepsOf(drafts, { handler: handler.trim(), workflowSpaceId: workflowSpaceId.trim() }))
      .then(closeDialog, (error: unknown) => setProblem(errorText(error)));
  };
  // One Esc too many should not lose what the user has typed.
  const onCancel = () => (chosen.length > 0 && !isLeaving ? setIsLeaving(true) : closeDialog());
  const message = isLeaving ? "Your choices are not applied yet. To discard them, click Cancel." : problem;

  const footer = (
    <>
      {message !== "" && <p class="banner error" role="alert">{message}</p>}
      <label title="What the gateway runs when an agent calls the tool. An operation that has a handler keeps it.">
        Handler
        <input id="handler" list="handlers" spellcheck={false} autocomplete="off" value={handler}
          onInput={(event) => setHandler(event.currentTarget.value)} />
      </label>
      <datalist id="handlers">{handlers.map((name) => <option key={name} value={name} />)}</datalist>
      <label>
        Workflow space ID
        <input placeholder="optional" spellcheck={false} autocomplete="off" value={workflowSpaceId}
          onInput={(event) => setWorkflowSpaceId(event.currentTarget.value)} />
      </label>
      <span class="group end">
        <Button disabled={isBusy} onClick={closeDialog}>Cancel</Button>
        <Button class="primary" disabled={chosen.length === 0 || isBusy} onClick={submit}>
          {task.value ?? (chosen.length > 0 ? `Apply to ${count(chosen.length, "operation")}` : "Apply")}
        </Button>
      </span>
    </>
  );
  return (
    <Dialog title="Choose tools" class="chooser" footer={footer} onCancel={onCancel}>
      <FilteredList
        items={operations}
        noun="operations"
        categoryName="Show"
        categories={[{ label: "Chosen now", has: (operation) => drafts.has(operation) }, ...categories]}
        textOf={({ label, summary, name }) => `${label} ${summary} ${name}`}
        draw={(operation) => (
          <OperationRow
            key={operations.indexOf(operation)}
            operation={operation}
            draft={drafts.get(operation)}
            onChange={(draft) => setDraft(operation, draft)}
          />
        )}
        empty="The document has no operations."
        banner={checked.value?.isSwagger && (
          <p class="banner info">In Swagger 2, an operation that has a body is dropped. Convert the document to publish it.</p>
        )}
      />
    </Dialog>
  );
}
