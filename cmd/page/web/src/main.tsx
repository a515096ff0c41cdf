import { runScopeHandlers } from "@codemirror/view";
import { render } from "preact";
import { applyFix } from "./actions/fix";
import { focusEditor } from "./actions/navigate";
import { acceptDrops } from "./actions/open";
import { text, view } from "./editor/editor";
import { underline } from "./editor/underline";
import { installGuards } from "./guards";
import { checked, isChecked, keepChecking } from "./state/results";
import { notice } from "./state/status";
import { dialog } from "./ui/dialog";
import { Header } from "./ui/header";
import { Panes } from "./ui/panes";
import { StatusBar } from "./ui/status-bar";

function Page() {
  return (
    <>
      <Header />
      <Panes />
      <StatusBar />
      {dialog.value}
    </>
  );
}

render(<Page />, document.getElementById("page") ?? document.body);
focusEditor();
acceptDrops();
installGuards();
keepChecking();

text.subscribe(() => (notice.value = null));
// The editor can't be changed while it reports an edit.
checked.subscribe(() =>
  queueMicrotask(() => underline(isChecked.value ? (checked.value?.findings ?? []) : [], applyFix)));

// After a click on a fix, the focus is outside the editor, but Ctrl+Z should still take the fix back.
addEventListener("keydown", (event) => {
  const hasOwnUndo = event.target instanceof Element && event.target.closest("input, .cm-editor");
  if (!hasOwnUndo && dialog.value === null && runScopeHandlers(view, event, "page")) {
    event.preventDefault();
  }
});
