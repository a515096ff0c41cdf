// What the user has ticked and typed in "Choose tools", and what that asks of the linter.
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../linter/client";
import type { Choice, Chosen, Operation, Texts } from "../linter/protocol";
import { input, listenerOf } from "./input";

/** Has only what the user has typed. That stays while the operation is unticked. */
export interface Draft extends Partial<Texts> {
  isTicked: boolean;
  /** Whether the fields of a ticked operation are shown. */
  isOpen: boolean;
  hidden: string[];
  argumentDescriptions: Map<string, string>;
}

export function emptyDraft({ isOptedIn }: Operation): Draft {
  return { isTicked: isOptedIn, isOpen: !isOptedIn, hidden: [], argumentDescriptions: new Map() };
}

/** Returns nothing if the draft changes nothing. */
export function choiceOf(operation: Operation, draft: Draft): Choice | undefined {
  const { isTicked } = draft;
  const ifNew = (typed: string | undefined, old: string) => (isTicked && typed !== old ? (typed?.trim() ?? "") : "");
  // A typed name is written even if it is the proposed one, which another new tool could take.
  const texts: Texts = {
    name: ifNew(draft.name, operation.isOptedIn ? operation.name : ""),
    description: ifNew(draft.description, operation.description),
    handler: ifNew(draft.handler, operation.handler),
    workflowSpaceId: ifNew(draft.workflowSpaceId, operation.workflowSpaceId),
  };
  const hide = isTicked ? draft.hidden : [];
  const describe = operation.arguments
    .map(({ name, description }) => ({ argument: name, text: ifNew(draft.argumentDescriptions.get(name), description) }))
    .filter(({ argument, text }) => text !== "" && !hide.includes(argument));
  const isEdited = Object.values(texts).some((text) => text !== "") || hide.length + describe.length > 0;
  return isEdited || isTicked !== operation.isOptedIn ? { label: operation.label, isTicked, ...texts, hide, describe } : undefined;
}

/** Whether the user has emptied a text that the document has. The dialog only writes texts, and removes none. */
export function hasEmptiedText(operation: Operation, draft: Draft): boolean {
  const isEmptied = (typed: string | undefined, old: string) => typed?.trim() === "" && old !== "";
  const fields: (keyof Texts)[] = ["handler", "workflowSpaceId", ...(operation.isOptedIn ? (["name", "description"] as const) : [])];
  return draft.isTicked && (
    fields.some((field) => isEmptied(draft[field], operation[field])) ||
    operation.arguments.some(({ name, description }) => !draft.hidden.includes(name) && isEmptied(draft.argumentDescriptions.get(name), description))
  );
}

/** Tries the choices without using the result. Choices that are made in the meantime are tried together afterwards. */
export function usePreview(choices: Choice[]): Chosen | Error | null {
  const key = JSON.stringify(choices);
  const [answer, setAnswer] = useState<{ key: string; result: Chosen | Error } | null>(null);
  const isRunning = useRef(false);
  const isNeeded = choices.length > 0;
  useEffect(() => {
    if (isNeeded && !isRunning.current && answer?.key !== key) {
      const finish = (result: Chosen | Error) => {
        isRunning.current = false;
        setAnswer({ key, result });
      };
      isRunning.current = true;
      call("choose", { ...listenerOf(input.value), choices }).then(finish, finish);
    }
  });
  return isNeeded ? (answer?.result ?? null) : null;
}
