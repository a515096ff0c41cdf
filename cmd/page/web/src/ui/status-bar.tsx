import { check, isSlow } from "../state/results";
import { notice, task } from "../state/status";

export function StatusBar() {
  const progress = task.value ?? (isSlow.value || check.value === null ? "Checking…" : "");
  return (
    <footer class={notice.value?.tone}>
      <span id="progress" role="status">{progress}</span>
      <span id="notice" role="status">{notice.value?.text}</span>
      <span class="hints" hidden={notice.value !== null}>
        <span id="editor-keys">Esc and then Tab leaves the editor. F8 goes to the next finding.</span>
        <span>Your document never leaves this browser.</span>
        <span>{VERSION}</span>
      </span>
    </footer>
  );
}
