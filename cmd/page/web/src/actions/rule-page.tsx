import { marked } from "marked";
import { call } from "../linter/client";
import { Dialog, dialog } from "../ui/dialog";

/** Opens a rule's page. The Markdown is the linter's own, and has none of the document's text. */
export async function showRule(id: string): Promise<void> {
  const html = await marked.parse(await call("rulePage", id));
  const page = new DOMParser().parseFromString(html, "text/html").body;
  page.querySelector("h1")?.remove();
  // The other pages of the manual are not part of this file.
  for (const link of page.querySelectorAll("a")) {
    link.replaceWith(...link.childNodes);
  }
  dialog.value ??= (
    <Dialog title={id}>
      <article ref={(article) => article?.append(...page.childNodes)} />
    </Dialog>
  );
}
