import { undo, undoDepth } from "@codemirror/commands";
import type { Text } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { capitalize, count, element } from "./dom";
import { change, createEditor, goTo, replaceText, underline } from "./editor";
import example from "./example.yaml";
import { fileName, setFileName } from "./file-name";
import { acceptDrops, chooseWith, copy, readFile } from "./files";
import { call } from "./linter";
import { type Actions, countFindings, drawFinding, drawList, drawTool, errorsFirst } from "./panels";
import type { Checked, Listener, TextFile } from "./protocol";
import { showRule } from "./rule-page";

const slug = element("slug", HTMLInputElement);
const view = createEditor(element("editor"), example, onEdit);
let profile: TextFile | null = null;
/** The text that the findings on screen belong to. */
let checkedText: Text | undefined;
let savedText = view.state.doc;
let isChecking = false;
let needsCheck = false;

function listener(): Listener {
  return { name: view.state.field(fileName), text: view.state.doc.toString(), slug: slug.value, profile };
}

function say(message: string, isError = false): void {
  element("notice").textContent = message;
  element("notice").classList.toggle("failed", isError);
}

function attempt(action: Promise<void>): void {
  action.catch((error: unknown) => say(error instanceof Error ? error.message : String(error), true));
}

const actions: Actions = {
  goTo: (place) => goTo(view, place),
  showRule: (id) => attempt(showRule(id)),
  applyFix(fix) {
    // A fix's offsets are only right for the text that was checked.
    if (checkedText === view.state.doc) {
      change(view, fix.edits);
      goTo(view, { from: fix.edits[0]?.from ?? 0, to: fix.edits[0]?.from ?? 0 });
      say(`Fixed: ${fix.title}.`);
    }
  },
};

function onEdit(update: ViewUpdate): void {
  element("undo", HTMLButtonElement).disabled = undoDepth(update.state) === 0;
  say("");
  void check();
}

/** Checks the latest text. Edits that arrive in the meantime are checked together afterwards. */
async function check(): Promise<void> {
  needsCheck = true;
  if (isChecking) {
    return;
  }
  isChecking = true;
  element("results").ariaBusy = "true";
  while (needsCheck) {
    needsCheck = false;
    const text = view.state.doc;
    const result = await call("check", listener()).catch((error: unknown) => error as Error);
    if (text === view.state.doc) {
      checkedText = text;
      show(result);
    }
  }
  isChecking = false;
  element("results").ariaBusy = "false";
}

function whyNoFindings(result: Checked | Error): string {
  if (result instanceof Error) {
    return `${capitalize(result.message)}.`;
  }
  return result.onlyProbes
    ? "These are calibration probes. They have faults on purpose, so they are not checked or fixed."
    : "No problems found.";
}

function show(result: Checked | Error): void {
  const failed = result instanceof Error;
  const { findings, tools } = failed ? { findings: [], tools: [] } : result;
  underline(view, findings, (fix) => actions.applyFix(fix));
  element("finding-count").textContent = failed ? "not checked" : countFindings(findings);
  element("tool-count").textContent = failed ? "not checked" : result.summary;
  drawList(element("findings"), errorsFirst(findings), (finding) => drawFinding(finding, actions),
    whyNoFindings(result));
  drawList(element("tools"), tools, (tool) => drawTool(tool, actions),
    failed || !result.isReadable
      ? "The tools are shown once the document can be read."
      : "To publish an operation as a tool, give it x-mcp-enabled: true and an x-operation-handler.");

  const guessed = !failed && slug.value.trim() === "" ? result.slug : "";
  element("slug-hint").textContent = guessed && `Names assume the slug "${guessed}". Type the real one at the top.`;
  element("fix-safe", HTMLButtonElement).disabled = !findings.some((finding) => finding.fix?.safe);
  element("fix-all", HTMLButtonElement).disabled = !findings.some((finding) => finding.fix);
}

async function fixAll(unsafe: boolean): Promise<void> {
  const before = view.state.doc;
  const fixed = await call("fix", { ...listener(), unsafe });
  if (before !== view.state.doc) {
    throw new Error("Nothing was fixed, because the document changed in the meantime.");
  }
  replaceText(view, fixed.text);
  view.focus();
  say(`Fixed ${count(fixed.count, "finding")}.`);
}

async function openDocument(file: File): Promise<void> {
  const { name, text } = await readFile(file);
  change(view, { from: 0, to: view.state.doc.length, insert: text }, setFileName.of(name));
  goTo(view, { from: 0, to: 0 });
  savedText = view.state.doc;
  say(`Opened ${name}.`);
}

async function loadProfile(file: File): Promise<void> {
  const loaded = await readFile(file);
  await call("checkProfile", loaded);
  setProfile(loaded);
}

function setProfile(loaded: TextFile | null): void {
  profile = loaded;
  element("remove-profile").hidden = loaded === null;
  say(loaded ? `Using the gateway profile ${loaded.name}.` : "Using no gateway profile.");
  void check();
}

async function copyDocument(): Promise<void> {
  const text = view.state.doc;
  await copy(text.toString());
  savedText = text;
  say("Copied. Paste it back into the gateway's editor.");
}

chooseWith(element("open"), (file) => attempt(openDocument(file)));
chooseWith(element("load-profile"), (file) => attempt(loadProfile(file)));
acceptDrops((file) => attempt(openDocument(file)));
slug.oninput = () => void check();
element("remove-profile").onclick = () => setProfile(null);
element("fix-safe").onclick = () => attempt(fixAll(false));
element("fix-all").onclick = () => attempt(fixAll(true));
element("undo").onclick = () => undo(view);
element("copy").onclick = () => attempt(copyDocument());
// The page stores nothing, so closing it would lose the edits.
addEventListener("beforeunload", (event) => {
  if (!savedText.eq(view.state.doc)) {
    event.preventDefault();
  }
});
void check();
