import { expect } from "@playwright/test";
import { clean, faulty, withTypes } from "./documents";
import { append, button, choose, clipboard, copied, holdLinter, paste, settled, startPaste, test } from "./helpers";

test("the last document's results never stay beside a new one", async ({ page }) => {
  await paste(page, clean);
  await expect(page.locator("#findings")).toContainText("No problems found.");
  const release = await holdLinter(page);
  await startPaste(page, faulty.replace("/crates", "/boxes"));
  await expect(page.locator("#findings .empty")).toHaveText("Checking…");
  await expect(page.locator("#tools .card")).toHaveCount(0);
  await expect(page.locator("#progress")).toHaveText("Checking…");
  await release();
  await expect(page.locator("#tools .dropped")).toHaveCount(1);
  await expect(page.locator("#progress")).toBeEmpty();
});

test("typing doesn't wait for the linter, and a slow check takes the old verdict away", async ({ page }) => {
  await paste(page, clean);
  const release = await holdLinter(page);
  await append(page, "x-note: [");
  await append(page, "unclosed");
  await expect(page.locator("#findings .empty")).toHaveText("Checking…");
  await expect(page.locator("#tools .list")).toHaveCSS("opacity", "0.5");
  await release();
  await expect(page.locator("#findings .card.error")).toHaveCount(1);
});

test("opening a file shows progress before the linter answers", async ({ page }) => {
  const release = await holdLinter(page);
  await choose(page, "Open file", "large.yaml", withTypes(Array<string>(1800).fill("string")));
  await expect(page.locator("#progress")).toHaveText("Opening large.yaml…");
  await release();
  await expect(page.locator("#tool-count")).toHaveText("1800 published, 0 uncertain, 0 dropped");
});

test("while fixes are applied, nothing is copied or fixed a second time", async ({ page }) => {
  await paste(page, faulty);
  const release = await holdLinter(page);
  await button(page, "Apply all fixes").click();
  await expect(page.locator("#progress")).toHaveText("Applying fixes…");
  await page.evaluate(() => navigator.clipboard.writeText("untouched"));
  for (const name of ["Copy document", "Download", "Apply all fixes", "Write boolean"]) {
    await expect(button(page, name)).toBeDisabled();
    await button(page, name).click({ force: true });
  }
  await release();
  await settled(page);
  await expect(page.locator("#notice")).toHaveText("Fixed 1 finding. This changes listener_add_crate.");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("untouched");
  expect(await copied(page)).toBe(clean);
});

test("what is typed while fixes are applied is kept", async ({ page }) => {
  await paste(page, faulty);
  const release = await holdLinter(page);
  await button(page, "Apply all fixes").click();
  await append(page, "# mine");
  await release();
  await expect(page.locator("#notice")).toContainText("in the meantime");
  expect(await copied(page)).toBe(`${faulty}# mine`);
});

test("a copy right after an edit waits for the comparison", async ({ page }) => {
  await paste(page, clean);
  const release = await holdLinter(page);
  await append(page, "# mine");
  await button(page, "Copy document").click();
  await expect(page.locator("#progress")).toHaveText("Looking for breaking changes…");
  await release();
  expect(await clipboard(page)).toBe(`${clean}# mine`);
});
