// The dialog in which the user opts operations in and out, and edits their tools.
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Choice, Handler, Operation } from "../linter/protocol";
import { choiceOf, type Draft, emptyDraft, hasEmptiedText, usePreview } from "../state/drafts";
import { checked } from "../state/results";
import { task } from "../state/status";
import { count, errorText } from "../words";
import { Button } from "./button";
import { closeDialog, Dialog } from "./dialog";
import { type Category, FilteredList, type Menu } from "./filtered-list";
import { OperationRow } from "./operation-row";
import { verdictCategories } from "./verdicts";

const categories: Category<Operation>[] = [
  { label: "Opted in", has: ({ isOptedIn }) => isOptedIn },
  { label: "Not opted in", has: ({ isOptedIn }) => !isOptedIn },
  ...verdictCategories,
];

function tagMenus(operations: Operation[]): Menu<Operation>[] {
  const labels = [...new Set(operations.flatMap(({ tags }) => tags))].filter(Boolean).sort((a, b) => a.localeCompare(b));
  const byTag = labels.map((label) => ({ label, has: ({ tags }: Operation) => tags.includes(label) }));
  return labels.length > 0 ? [{ name: "Tag", all: "All tags", categories: byTag }] : [];
}

function NewHandler({ value, onChange }: { value: Handler; onChange: (value: Handler) => void }) {
  return (
    <>
      <label title="What the gateway runs when an agent calls the tool. An operation that has a handler keeps it.">
        Handler of new tools
        <input id="handler" list="handlers" spellcheck={false} autocomplete="off" value={value.handler}
          onInput={(event) => onChange({ ...value, handler: event.currentTarget.value })} />
      </label>
      <label>
        Workflow space ID
        <input placeholder="optional" spellcheck={false} autocomplete="off" value={value.workflowSpaceId}
          onInput={(event) => onChange({ ...value, workflowSpaceId: event.currentTarget.value })} />
      </label>
    </>
  );
}

interface Props {
  operations: Operation[];
  isOneTool: boolean;
  apply: (choices: Choice[]) => Promise<void>;
}

export function Chooser({ operations, isOneTool, apply }: Props) {
  const handlers = useMemo(() => [...new Set(operations.map(({ handler }) => handler))].filter(Boolean), [operations]);
  const byTag = useMemo(() => tagMenus(operations), [operations]);
  const [drafts, setDrafts] = useState(new Map<Operation, Draft>());
  const [newHandler, setNewHandler] = useState<Handler>({ handler: "", workflowSpaceId: "" });
  const [problem, setProblem] = useState("");

  const draftOf = (operation: Operation) => drafts.get(operation) ?? { ...emptyDraft(operation), ...(isOneTool && { isOpen: true }) };
  const change = (changed: Operation[], part: Partial<Draft>) => {
    setDrafts(new Map([...drafts, ...changed.map((operation) => [operation, { ...draftOf(operation), ...part }] as const)]));
    setProblem("");
  };
  const getsNewHandler = (operation: Operation) => !operation.isOptedIn && operation.handler === "";
  const choicesWith = (handler: Handler) => operations.flatMap((operation) =>
    choiceOf(operation, { ...draftOf(operation), ...(getsNewHandler(operation) && handler) }) ?? []);
  const needsHandler = operations.some((operation) => getsNewHandler(operation) && draftOf(operation).isTicked);
  const changedLabels = new Set(choicesWith(newHandler).map(({ label }) => label));

  // The verdicts are those with a handler, since the choices can't be applied without one.
  const preview = usePreview(choicesWith({ handler: "AnyHandler", workflowSpaceId: "" }));
  const previewed = preview === null || preview instanceof Error ? [] : [...preview.tools, ...preview.others];
  const previews = new Map(previewed.map((tool) => [tool.label, tool]));
  const emptied = [...drafts].find(([operation, draft]) => hasEmptiedText(operation, draft))?.[0];
  const refusal = emptied
    ? `A field of ${emptied.label} is empty. Type a text, or cancel and delete its line in the document.`
    : preview instanceof Error ? preview.message : (preview?.refusal ?? "");
  const message = problem || (refusal && errorText(refusal.replaceAll("nothing was changed", "this can't be applied")));

  const submit = () => {
    if (needsHandler && newHandler.handler.trim() === "") {
      setProblem("Type the name of the handler. The gateway drops a tool that has none.");
      document.getElementById("handler")?.focus();
    } else {
      apply(choicesWith(newHandler)).then(closeDialog, (error: unknown) => setProblem(errorText(error)));
    }
  };
  // Only Cancel discards what the user has typed, since Esc is easily pressed once too often.
  const hasInput = changedLabels.size > 0 || [...drafts.values()].some(({ name, description }) => name ?? description);
  const onCancel = () => (hasInput ? setProblem("Your choices are not applied yet. To discard them, click Cancel.") : closeDialog());
  useLayoutEffect(() => {
    const warn = (event: Event) => hasInput && event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [hasInput]);

  const isBusy = task.value !== null;
  const footer = (
    <>
      {message !== "" && <p class="banner error" role="alert">{message}</p>}
      {needsHandler && <NewHandler value={newHandler} onChange={setNewHandler} />}
      <datalist id="handlers">{handlers.map((name) => <option key={name} value={name} />)}</datalist>
      <span class="group end">
        <Button disabled={isBusy} onClick={closeDialog}>Cancel</Button>
        <Button class="primary" disabled={changedLabels.size === 0 || emptied !== undefined || isBusy} onClick={submit}>
          {task.value ?? (changedLabels.size > 0 && !isOneTool ? `Apply to ${count(changedLabels.size, "operation")}` : "Apply")}
        </Button>
      </span>
    </>
  );
  const row = (operation: Operation) => (
    <OperationRow
      key={operations.indexOf(operation)}
      operation={operation}
      draft={draftOf(operation)}
      preview={previews.get(operation.label)}
      onChange={(part) => change([operation], part)}
    />
  );
  if (isOneTool) {
    return <Dialog title="Edit tool" footer={footer} onCancel={onCancel}><ul class="list">{operations.map(row)}</ul></Dialog>;
  }
  const changedNow: Category<Operation> = { label: "Changed now", has: ({ label }) => changedLabels.has(label) };
  return (
    <Dialog title="Choose tools" class="chooser" footer={footer} onCancel={onCancel}>
      <FilteredList
        items={operations}
        noun="operations"
        menus={[...byTag, { name: "Show", categories: [changedNow, ...categories] }]}
        textOf={({ label, summary, toolName, tags }) => `${label} ${summary} ${toolName} ${tags.join(" ")}`}
        draw={row}
        empty="The document has no operations."
        toolbar={(shown) => (
          <>
            <Button class="small" onClick={() => change(shown, { isTicked: true })}>Select all {shown.length} shown</Button>
            <Button class="small" onClick={() => change(shown, { isTicked: false })}>Unselect all shown</Button>
          </>
        )}
        banner={checked.value?.isSwagger && (
          <p class="banner info">In Swagger 2, an operation that has a body is dropped. Convert the document to publish it.</p>
        )}
      />
    </Dialog>
  );
}
