// Opens documents and gateway profiles, from the file chooser or by a drop.
import { showFile, view } from "../editor/editor";
import { call } from "../linter/client";
import type { TextFile } from "../linter/protocol";
import { hasUncopiedEdits } from "../state/copies";
import { setProfile } from "../state/settings";
import { attempt, runTask, say } from "../state/status";
import { confirm, dialog } from "../ui/dialog";
import { focusEditor } from "./navigate";

// The editor and the linter share a tab's memory, so this is lower than the command line's limit.
const maxMiB = 16;

/** Decodes a file as the command line would. */
async function read(file: File): Promise<TextFile & { isProfile: boolean }> {
  if (file.size > maxMiB << 20) {
    throw new Error(`${file.name} is over this page's limit of ${maxMiB} MiB; check it with the command line`);
  }
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} can't be read`));
    reader.readAsDataURL(file);
  });
  const { text, isUnicode, isProfile } = await call("decode", url.split(",")[1] ?? "");
  if (!isUnicode) {
    throw new Error(`${file.name} is not Unicode, so some characters would be lost; save it as UTF-8 and open it again`);
  }
  return { name: file.name, text, isProfile };
}

async function loadProfile({ name, text }: TextFile): Promise<void> {
  await runTask(`Opening ${name}…`, () => call("checkProfile", { name, text }));
  setProfile({ name, text });
  say(`Using the gateway profile ${name}.`, "info");
}

function mayReplaceEdits(name: string): Promise<boolean> {
  return confirm({
    title: "Replace your edits?",
    content: <p>You have not copied or downloaded your edits. If you open {name}, it replaces them.</p>,
    action: "Replace my edits",
  });
}

/** Opens a document or a profile, whichever the file is. */
export async function openFile(file: File): Promise<void> {
  const opened = await runTask(`Opening ${file.name}…`, () => read(file));
  if (opened.isProfile) {
    await loadProfile(opened);
  } else if (!hasUncopiedEdits(view.state) || (await mayReplaceEdits(file.name))) {
    showFile(opened);
    focusEditor();
    say(`Opened ${file.name}.`, "info");
  }
}

export async function openProfile(file: File): Promise<void> {
  await loadProfile(await runTask(`Opening ${file.name}…`, () => read(file)));
}

export function removeProfile(): void {
  setProfile(null);
  say("Using no gateway profile.", "info");
}

export function chooseFile(open: (file: File) => Promise<void>): void {
  const chooser = document.createElement("input");
  chooser.type = "file";
  chooser.accept = ".yaml,.yml,.json";
  chooser.onchange = () => {
    const file = chooser.files?.[0];
    if (file) {
      attempt(open(file));
    }
  };
  chooser.click();
}

/** Opens a file that is dropped anywhere on the page, where the browser would leave the page for it. */
export function acceptDrops(): void {
  addEventListener("dragover", (event) => event.preventDefault());
  const onDrop = (event: DragEvent) => {
    const [file, ...others] = event.dataTransfer?.files ?? [];
    if (!file) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (others.length > 0) {
      say("Nothing was opened. Drop one file at a time.", "error");
    } else if (dialog.value !== null) {
      say(`${file.name} was not opened, because a dialog was open. Drop it again.`, "error");
    } else {
      attempt(openFile(file));
    }
  };
  addEventListener("drop", onDrop, { capture: true });
}
