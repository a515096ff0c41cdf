import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Icon } from "./button";

/** The dialog that is open. */
export const dialog = signal<VNode | null>(null);

export function closeDialog(): void {
  // Closing it first gives the focus back to where it was.
  document.querySelector("dialog")?.close();
  dialog.value = null;
}

interface Props {
  title: string;
  children: ComponentChildren;
  footer?: ComponentChildren;
  class?: string;
  /** Called for Esc and for the close button. */
  onCancel?: () => void;
}

export function Dialog({ title, children, footer, onCancel = closeDialog, ...rest }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    // The keyboard can then filter or scroll at once, and Enter never answers a question by accident.
    const body = element.current?.querySelector<HTMLElement>(".dialog-body");
    (body?.querySelector<HTMLElement>("input:not([type=checkbox])") ?? body)?.focus();
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") {
      event.preventDefault();
      onCancel();
    }
  };
  // The browser closes it too, as for Esc while nothing has the focus. But onCancel may want it to stay.
  const onClose = () => {
    if (element.current?.isConnected) {
      element.current.showModal();
      onCancel();
    }
  };
  return (
    <dialog ref={element} class={rest.class} aria-labelledby="dialog-title" onKeyDown={onKeyDown} onClose={onClose}>
      <div class="dialog-head">
        <h2 id="dialog-title">{title}</h2>
        <Button class="icon quiet" label="Close" onClick={onCancel}>
          <Icon name="close" />
        </Button>
      </div>
      <div class="dialog-body" tabIndex={-1}>{children}</div>
      {footer && <div class="dialog-foot">{footer}</div>}
    </dialog>
  );
}

interface Question {
  title: string;
  content: ComponentChildren;
  /** The words on the button that goes ahead. */
  action: string;
}

export function confirm({ title, content, action }: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (goesAhead: boolean) => () => {
      closeDialog();
      resolve(goesAhead);
    };
    const footer = (
      <>
        <Button class="end" onClick={answer(false)}>Cancel</Button>
        <Button class="primary" onClick={answer(true)}>{action}</Button>
      </>
    );
    dialog.value = (
      <Dialog key={title} title={title} footer={footer} onCancel={answer(false)} class="question">
        {content}
      </Dialog>
    );
  });
}
