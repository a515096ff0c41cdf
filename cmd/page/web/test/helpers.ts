import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page } from "@playwright/test";

export const repository = resolve(import.meta.dirname, "../../../..");
export const pagePath = resolve(repository, "dist/xmcplint.html");

export async function settled(page: Page): Promise<void> {
  await expect(page.locator("#results")).toHaveAttribute("aria-busy", "false");
}

export async function open(page: Page): Promise<void> {
  await page.goto(pathToFileURL(pagePath).href);
  await settled(page);
}

/** Replaces the whole document through the clipboard, as a user would. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.getByLabel("OpenAPI document").click();
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+v");
  await settled(page);
}

export async function copied(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Copy document" }).click();
  await expect(page.locator("#notice")).toContainText("Copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function choose(page: Page, button: string, name: string, buffer: Buffer): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer });
}
