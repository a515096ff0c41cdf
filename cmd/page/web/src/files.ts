import { call } from "./linter";
import type { TextFile } from "./protocol";

// The editor and the linter share a tab's memory, so this is lower than the command line's limit.
const maxMiB = 16;

/** Decodes a file as the command line would. */
export async function readFile(file: File): Promise<TextFile> {
  if (file.size > maxMiB << 20) {
    throw new Error(`${file.name} is over this page's limit of ${maxMiB} MiB; check it with the command line`);
  }
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} can't be read`));
    reader.readAsDataURL(file);
  });
  const { text, isUnicode } = await call("decode", url.split(",")[1] ?? "");
  if (!isUnicode) {
    throw new Error(`${file.name} is not Unicode, so some characters would be lost; save it as UTF-8 and open it again`);
  }
  return { name: file.name, text };
}

/** Makes a button open the file chooser. */
export function chooseWith(opener: HTMLElement, onFile: (file: File) => void): void {
  opener.onclick = () => {
    const input = document.createElement("input");
    input.type = "file";
    input.accept = ".yaml,.yml,.json";
    input.onchange = () => {
      const file = input.files?.[0];
      if (file) {
        onFile(file);
      }
    };
    input.click();
  };
}

/** Opens a file that is dropped anywhere on the page, where the browser would leave the page for it. */
export function acceptDrops(onFile: (file: File) => void): void {
  addEventListener("dragover", (event) => event.preventDefault());
  const onDrop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (file) {
      event.preventDefault();
      event.stopPropagation();
      onFile(file);
    }
  };
  addEventListener("drop", onDrop, { capture: true });
}

export async function copy(text: string): Promise<void> {
  if (isSecureContext) {
    return navigator.clipboard.writeText(text);
  }
  // A page on plain HTTP, as on many intranets, has no navigator.clipboard.
  const onCopy = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("copy", onCopy, { once: true, capture: true });
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  if (!document.execCommand("copy")) {
    throw new Error("the browser refused to copy; select the text and press Ctrl+C");
  }
}
