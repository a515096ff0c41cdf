import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { copyDocument, downloadDocument } from "../actions/export";
import { chooseFile, openFile, openProfile, removeProfile } from "../actions/open";
import { edited, view } from "../editor/editor";
import { profile, setSlug, slug } from "../state/settings";
import { attempt, task } from "../state/status";
import { Button, Icon } from "./button";

function Profile() {
  const name = profile.value?.name;
  if (name === undefined) {
    return (
      <Button
        title="A gateway profile says how your gateway behaves. Without one, some tools are uncertain."
        disabled={task.value !== null}
        onClick={() => chooseFile(openProfile)}
      >
        Load profile
      </Button>
    );
  }
  return (
    <span id="profile" title={`The gateway profile in use: ${name}`}>
      <strong>Profile</strong>
      <span class="name">{name}</span>
      <Button class="icon quiet" label="Remove profile" onClick={removeProfile}>
        <Icon name="close" />
      </Button>
    </span>
  );
}

function History() {
  return (
    <span class="joined" data-repeatable>
      <Button class="icon" label="Undo" disabled={undoDepth(edited.value) === 0} onClick={() => undo(view)}>
        <Icon name="undo" />
      </Button>
      <Button class="icon" label="Redo" disabled={redoDepth(edited.value) === 0} onClick={() => redo(view)}>
        <Icon name="redo" />
      </Button>
    </span>
  );
}

export function Header() {
  const isBusy = task.value !== null;
  return (
    <header>
      <h1>xmcplint</h1>
      <div class="group">
        <label title="The listener's slug on the gateway. Every tool's name starts with it.">
          Slug
          <input
            id="slug"
            placeholder="such as orders"
            spellcheck={false}
            autocomplete="off"
            autocapitalize="off"
            value={slug.value}
            onInput={(event) => setSlug(event.currentTarget.value)}
          />
        </label>
        <Profile />
      </div>
      <div class="group end">
        <History />
        <Button disabled={isBusy} onClick={() => chooseFile(openFile)}>Open file</Button>
        <Button disabled={isBusy} onClick={() => attempt(downloadDocument())}>Download</Button>
        <Button class="primary" disabled={isBusy} onClick={() => attempt(copyDocument())}>Copy document</Button>
      </div>
    </header>
  );
}
