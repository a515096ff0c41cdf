import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const repository = resolve(import.meta.dirname, "../../../..");
export const pagePath = resolve(repository, "dist/xmcplint.html");

export function fromRepository(path: string): string {
  return readFileSync(resolve(repository, path), "utf8");
}

/** Each test starts on a page that has checked its example, and fails if the page's script throws. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await open(page);
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function settled(page: Page): Promise<void> {
  await expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
}

export async function open(page: Page): Promise<void> {
  await page.goto(pathToFileURL(pagePath).href);
  await settled(page);
}

export function button(within: Page | Locator, name: string): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function editor(page: Page): Locator {
  return page.getByLabel("OpenAPI document");
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

/** The browser may move the caret on focus, and tells the editor only later. */
export async function focusEditor(page: Page): Promise<void> {
  await editor(page).focus();
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** Replaces the whole document through the clipboard, as a user would. */
export async function startPaste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await focusEditor(page);
  await press(page, "Control+a", "Control+v");
}

export async function paste(page: Page, text: string): Promise<void> {
  await startPaste(page, text);
  await settled(page);
}

/** Types at the end of the document. */
export async function append(page: Page, text: string): Promise<void> {
  await focusEditor(page);
  await press(page, "Control+End");
  await page.keyboard.insertText(text);
  await expect(editor(page)).toContainText(text.trim());
}

/** Replaces the rest of the first line that has some words, from those words on. */
export async function retype(page: Page, words: string, text: string): Promise<void> {
  await focusEditor(page);
  await press(page, "Control+Home", "Control+f");
  await page.getByRole("textbox", { name: "Find" }).pressSequentially(words);
  await press(page, "Enter", "Escape");
  await focusEditor(page);
  await press(page, "ArrowLeft", "Shift+End");
  await page.keyboard.insertText(text);
  await expect(editor(page)).toContainText(text);
  await settled(page);
}

export async function clipboard(page: Page): Promise<string> {
  await expect(page.locator("#notice")).toContainText("Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function copied(page: Page): Promise<string> {
  await button(page, "Copy document").click();
  return clipboard(page);
}

/** Copies a document that has breaking changes. */
export async function copiedAnyway(page: Page): Promise<string> {
  await button(page, "Copy document").click();
  await button(page, "Copy anyway").click();
  return clipboard(page);
}

export async function choose(page: Page, opener: string, name: string, content: Buffer | string): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await button(page, opener).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

export async function openFile(page: Page, name: string, content: Buffer | string): Promise<void> {
  await choose(page, "Open file", name, content);
  await expect(page.locator("#notice")).toHaveText(`Opened ${name}.`);
  await settled(page);
}

export async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle((file) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([file.text], file.name));
    return transfer;
  }, { name, text });
  await editor(page).dispatchEvent("drop", { dataTransfer });
}

export function warnsOnLeaving(page: Page): Promise<boolean> {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

/** Keeps the linter from getting any call until the returned function is called. The page is then surely busy. */
export async function holdLinter(page: Page): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method
    const send = Worker.prototype.postMessage;
    const held: (() => void)[] = [];
    Worker.prototype.postMessage = function (message: unknown) {
      held.push(() => send.call(this, message));
    };
    return () => {
      Worker.prototype.postMessage = send;
      held.forEach((sendNow) => sendNow());
    };
  });
  return () => release.evaluate((run) => run());
}
