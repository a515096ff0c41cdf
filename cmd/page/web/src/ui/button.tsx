import type { ComponentChildren } from "preact";

interface Props {
  onClick: () => void;
  children: ComponentChildren;
  class?: string;
  title?: string;
  /** Names a button that shows only an icon. */
  label?: string;
  disabled?: boolean;
}

/** A disabled button keeps the focus, so that a keyboard user stays in place while the page is busy. */
export function Button({ onClick, children, label, title = label, disabled = false, ...rest }: Props) {
  return (
    <button
      type="button"
      class={rest.class}
      title={title}
      aria-label={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      {children}
    </button>
  );
}

const icons = {
  undo: "M5.5 3 2.5 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  close: "m4 4 8 8M12 4l-8 8",
};

export function Icon({ name }: { name: keyof typeof icons }) {
  return (
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <path d={icons[name]} />
    </svg>
  );
}
