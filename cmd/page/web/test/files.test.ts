import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { clean, faulty } from "./documents";
import { append, button, choose, copied, drop, editor, openFile, paste, press, test, warnsOnLeaving } from "./helpers";

async function downloaded(page: Page): Promise<[name: string, text: string]> {
  const started = page.waitForEvent("download");
  await button(page, "Download").click();
  const download = await started;
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

test("a file is read as Windows saves it", async ({ page }) => {
  await openFile(page, "depot.yaml", Buffer.from("\uFEFF" + faulty.replaceAll("\n", "\r\n"), "utf16le"));
  await expect(page.locator("#tools .dropped")).toContainText(["depot_add_crate"]);
  expect(await copied(page)).toBe(faulty);

  await choose(page, "Open file", "legacy.yaml", Buffer.from(faulty, "latin1"));
  await expect(page.locator("#notice")).toContainText("legacy.yaml is not Unicode");
});

test("a download has the file's name and line ends, or else the slug and the format", async ({ page }) => {
  await openFile(page, "depot.v2.yml", faulty.replaceAll("\n", "\r\n"));
  await button(page, "Write boolean").click();
  expect(await downloaded(page)).toEqual(["depot.v2.yml", clean.replaceAll("\n", "\r\n")]);
  expect(await warnsOnLeaving(page)).toBe(false);

  await paste(page, '{"openapi": "3.0.3", "paths": {}}');
  await page.getByLabel("Slug").fill("yard");
  expect(await downloaded(page)).toEqual(["yard.json", '{"openapi": "3.0.3", "paths": {}}']);
});

test("opening or dropping a file asks before it replaces edits that are not copied", async ({ page }) => {
  await paste(page, faulty);
  expect(await warnsOnLeaving(page)).toBe(false);
  await append(page, "# mine");
  const question = page.getByRole("dialog", { name: "Replace your edits?" });

  await choose(page, "Open file", "other.yaml", clean);
  await button(question, "Cancel").click();
  await expect(editor(page)).toContainText("# mine");
  expect(await warnsOnLeaving(page)).toBe(true);

  await drop(page, "other.yaml", clean);
  await button(question, "Replace my edits").click();
  await expect(page.locator("#tools .published")).toContainText(["other_add_crate"]);

  await button(page, "Undo").click();
  await expect(editor(page)).toContainText("# mine");
  expect(await warnsOnLeaving(page)).toBe(true);
  await copied(page);
  expect(await warnsOnLeaving(page)).toBe(false);
  await openFile(page, "other.yaml", clean);
});

test("edits are still edits after a cut and a paste, and a paste over them says so", async ({ page }) => {
  await paste(page, faulty);
  await append(page, "# mine");
  await press(page, "Control+a", "Control+x");
  await expect(editor(page)).not.toContainText("# mine");
  await press(page, "Control+v");
  await expect(editor(page)).toContainText("# mine");
  await expect(page.locator("#changes")).toContainText("No changes to tool names");

  await append(page, " too");
  await paste(page, clean);
  await expect(page.locator("#notice")).toContainText("Undo brings them back");

  await append(page, "# again");
  await press(page, "Control+a", "Delete");
  await paste(page, faulty.replace("/crates", "/boxes"));
  await expect(page.locator("#notice")).toContainText("Undo brings them back");
  expect(await warnsOnLeaving(page)).toBe(true);
});

test("undo and redo restore the file's name with its text", async ({ page }) => {
  await paste(page, faulty);
  await openFile(page, "depot.json", '{"openapi": "3.0.3", "paths": {}}');
  await expect(page.locator("#slug-hint")).toContainText('"depot"');
  await button(page, "Undo").click();
  await expect(page.locator("#slug-hint")).toContainText('"listener"');
  await expect(page.locator("#findings")).toContainText("unsupported-type");
  await editor(page).press("Control+y");
  await expect(page.locator("#slug-hint")).toContainText('"depot"');
  await paste(page, faulty);
  await expect(page.locator("#slug-hint")).toContainText('"listener"');
  await page.keyboard.press("Control+z");
  await expect(page.locator("#slug-hint")).toContainText('"depot"');
});
