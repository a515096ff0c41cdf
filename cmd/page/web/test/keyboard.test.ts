import { expect } from "@playwright/test";
import { faulty } from "./documents";
import { button, copied, editor, paste, press, test } from "./helpers";

test("the editor has the focus on opening", async ({ page }) => {
  await expect(editor(page)).toBeFocused();
});

test("Esc and then Tab leaves the editor as it is, also with a finding selected", async ({ page }) => {
  await paste(page, faulty);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(1);
  for (const selectFinding of [() => editor(page).press("F8"), () => page.locator("#findings .message").click()]) {
    await selectFinding();
    await expect(page.locator(".cm-activeLine")).toContainText("type: bool");
    await expect(editor(page)).toBeFocused();
    await press(page, "Escape", "Tab");
    await expect(editor(page)).not.toBeFocused();
  }
  expect(await copied(page)).toBe(faulty);
});

test("F8 shows a finding with its fix", async ({ page }) => {
  await paste(page, faulty);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(1);
  await press(page, "F8");
  await page.locator(".cm-tooltip").getByText("Write boolean", { exact: true }).click();
  await expect(page.locator("#tools .published")).toHaveCount(1);
});

test("Tab after F8 reaches the fix", async ({ page }) => {
  await paste(page, faulty);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(1);
  await press(page, "F8");
  await expect(page.locator(".cm-diagnosticAction")).toBeVisible();
  await press(page, "Tab", "Enter");
  await expect(page.locator("#tools .published")).toHaveCount(1);
  await expect(editor(page)).toBeFocused();
  expect(await copied(page)).toBe(faulty.replace("bool", "boolean"));
});

test("Tab passes through the editor, and indents once the user has pressed another key there", async ({ page }) => {
  await paste(page, "a: 1");
  await button(page, "Copy document").focus();
  await press(page, "Tab");
  await expect(editor(page)).toBeFocused();
  await press(page, "Tab");
  await expect(editor(page)).not.toBeFocused();
  await press(page, "Shift+Tab", "Home", "Tab");
  await press(page, "Control+a", "Control+c");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("  a: 1");
});

test("Enter indents after a key, and keeps the level after a value", async ({ page }) => {
  for (const [before, indent] of [
    ["paths:", 2],
    ["paths:\n  /a: # a comment", 4],
    ["paths:\n    /a:", 8],
    ["a:\n  b: 1", 2],
    ["a:\n  b: |", 4],
    ["a:\n  - name: id", 4],
    ["a:\n  - schema:", 6],
    ["a:\n  - plain", 2],
    ["a:\n  # see:", 2],
    ["a: [\nb:\n  c:", 4],
    ['{\n  "paths": {', 4],
  ] as const) {
    await paste(page, before);
    await press(page, "Enter", "Control+a", "Control+c");
    await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(`${before}\n${" ".repeat(indent)}`);
  }
});

test("the keyboard reaches a rule's page, a fix and its undo", async ({ page }) => {
  await paste(page, faulty);
  // The border, two buttons, the filter and the severity come before the first finding.
  await press(page, "Escape", ...Array<string>(6).fill("Tab"), "Enter");
  await expect(page.getByRole("dialog", { name: "unsupported-type" })).toBeVisible();
  await press(page, "Escape", "Tab", "Tab", "Enter");
  await expect(page.locator("#tools .published")).toHaveCount(1);
  await press(page, "Control+z");
  await expect(page.locator("#tools .dropped")).toHaveCount(1);
});
