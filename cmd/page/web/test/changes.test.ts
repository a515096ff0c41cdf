import { expect } from "@playwright/test";
import { clean, faulty, withTypes } from "./documents";
import { append, button, clipboard, copied, copiedAnyway, holdLinter, openFile, paste, press, retype, test, warnsOnLeaving } from "./helpers";

test("a renamed tool is shown before the document is copied or downloaded", async ({ page }) => {
  await openFile(page, "depot.yaml", clean);
  await retype(page, "add_crate", "put_crate");
  await page.getByRole("tab", { name: "Changes 1 breaking" }).click();
  await expect(page.locator("#changes")).toContainText("POST /crates is renamed to depot_put_crate");

  const warning = page.getByRole("dialog", { name: "Your edits can break agents" });
  await page.evaluate(() => navigator.clipboard.writeText("untouched"));
  for (const name of ["Download", "Copy document"]) {
    await button(page, name).click();
    await expect(warning).toContainText("depot_add_crate");
    await button(warning, "Cancel").click();
  }
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("untouched");
  await button(page, "Copy document").click();
  await button(warning, "Copy anyway").click();
  expect(await clipboard(page)).toBe(clean.replace("add_crate", "put_crate"));
});

test("a copy or a cut with the keyboard warns of breaking changes too", async ({ page }) => {
  const withoutLastLineEnd = ["Control+Home", "Control+Shift+End", "Shift+ArrowLeft", "Control+c"];
  for (const keys of [["Control+a", "Control+c"], withoutLastLineEnd, ["Control+a", "Control+x"]]) {
    await paste(page, clean);
    await retype(page, "in: query", "in: query, required: true, schema: {type: boolean}}]");
    await press(page, ...keys);
    await expect(page.locator("#notice")).toHaveText('Copied. "Changes" lists 1 breaking change.');
  }
});

test("a cut that is quicker than the linter says so", async ({ page }) => {
  await paste(page, clean);
  await holdLinter(page);
  await append(page, "# mine");
  await press(page, "Control+a", "Control+x");
  await expect(page.locator("#notice")).toContainText("not checked for breaking changes");
});

test("deleting or typing over the whole document loses its tools, but the example has none to lose", async ({ page }) => {
  await press(page, "Control+a", "Delete", "x");
  expect(await copied(page)).toBe("x");
  for (const key of ["Delete", "x"]) {
    await paste(page, `${clean}# ${key}`);
    await press(page, "Control+a", key);
    await button(page, "Copy document").click();
    await expect(page.getByRole("dialog")).toContainText("listener_add_crate");
    await button(page, "Cancel").click();
  }
});

test("the gateway may have the last copy, so an edit that breaks its tools is shown too", async ({ page }) => {
  await paste(page, faulty);
  await button(page, "Write boolean").click();
  await copied(page);
  await retype(page, "add_crate", "put_crate");
  await button(page, "Copy document").click();
  await expect(page.getByRole("dialog")).toContainText(/since your last copy.*is renamed to listener_put_crate/);
});

test("a copy of a document with errors says so", async ({ page }) => {
  await paste(page, faulty);
  await copied(page);
  await expect(page.locator("footer.warning #notice")).toHaveText("Copied. The document still has 1 error.");
});

test("harmless changes are listed and copied without a question, and another listener starts again", async ({ page }) => {
  await paste(page, clean);
  await page.getByRole("tab", { name: "Changes" }).click();
  await page.getByLabel("Slug").fill("depot");
  await append(page, "# mine");
  await expect(page.locator("#changes")).toContainText("No changes to tool names");
  await retype(page, "eine Kiste", "zwei Kisten hinzu.");
  await expect(page.locator("#changes .card")).toContainText(["zwei Kisten"]);
  expect(await copied(page)).toContain("zwei Kisten");

  await paste(page, clean.replace("/crates", "/boxes"));
  await expect(page.locator("#notice")).toHaveText("This is another document, so changes are now compared with it.");
  await expect(page.locator("#changes")).toContainText("You have not edited the document.");
});

test("a document that can no longer be read loses its tools", async ({ page }) => {
  await paste(page, clean);
  await append(page, "info: [");
  await button(page, "Copy document").click();
  await expect(page.getByRole("dialog")).toContainText("listener_add_crate");
});

test("a document that is pasted unreadable is compared from its repair on, and says so", async ({ page }) => {
  await paste(page, `${clean}x-note: [`);
  await append(page, "mine]");
  await expect(page.locator("#changes")).toContainText("The document could not be read at first.");
  await copied(page);
  await expect(page.locator("footer.warning")).toContainText("could not be compared");
  await retype(page, "add_crate", "put_crate");
  await expect(page.getByRole("tab", { name: "Changes 1 breaking" })).toBeVisible();
});

test("a paste of the same listener is an edit, and is compared like one", async ({ page }) => {
  const asJSON = (name: string) => JSON.stringify({
    openapi: "3.0.3",
    paths: { "/a": { get: { "x-mcp-enabled": true, "x-mcp-name": name, "x-operation-handler": { name: "H" }, responses: {} } } },
  });
  for (const [before, after] of [[clean, clean.replace("add_crate", "put_crate")], [asJSON("a"), asJSON("b")]] as const) {
    for (const text of [before, after, "a wrong clipboard", after, withTypes(["string"]), after, after]) {
      await paste(page, text);
    }
    await expect(page.getByRole("tab", { name: "Changes 1 breaking" })).toBeVisible();
    expect(await warnsOnLeaving(page)).toBe(true);
  }
});

test("a breaking change that was accepted is not asked about again, but the next one is", async ({ page }) => {
  await paste(page, withTypes(["string", "string"]));
  await retype(page, "read_crate_0", "first");
  await copiedAnyway(page);
  await expect(page.locator("#notice")).toHaveText("Copied. Paste it back into the gateway's editor.");
  await append(page, "# mine");
  await copied(page);
  await retype(page, "read_crate_1", "second");
  await button(page, "Copy document").click();
  await expect(page.getByRole("dialog").locator(".card")).toContainText(["listener_read_crate_1"]);
  await expect(page.getByRole("dialog")).not.toContainText("listener_read_crate_0");
});

test("a copy says when the gateway may not load the document, or may not publish a tool", async ({ page }) => {
  await paste(page, clean.replace("hinzu.", "hinzu 📦"));
  await copied(page);
  await expect(page.locator("footer.warning #notice")).toContainText("The gateway may not load it");
  await paste(page, faulty.replace("{type: bool}", "{}").replace("/crates", "/boxes"));
  await copied(page);
  await expect(page.locator("footer.warning #notice")).toContainText("The gateway may not publish 1 tool.");
});
