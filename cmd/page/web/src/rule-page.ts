import { marked } from "marked";
import { element } from "./dom";
import { call } from "./linter";

/** Opens a rule's page in a dialog. The Markdown is the linter's own, and has none of the document's text. */
export async function showRule(id: string): Promise<void> {
  const html = await marked.parse(await call("rulePage", id));
  const page = new DOMParser().parseFromString(html, "text/html").body;
  // The other pages of the manual are not part of this file.
  for (const link of page.querySelectorAll("a")) {
    link.replaceWith(...link.childNodes);
  }
  element("rule-text").replaceChildren(...page.childNodes);
  element("rule", HTMLDialogElement).showModal();
  element("rule-text").scrollTop = 0;
}
