import { expect } from "@playwright/test";
import { clean, faulty } from "./documents";
import { button, choose, copied, drop, editor, fromRepository, open, paste, test } from "./helpers";

const withHeader = clean.replace("in: query", "in: header");
const dropsHeaders = "formatVersion: 1\nanswers:\n  optional-header: dropped\n";

test("a gateway profile removes a doubt", async ({ page }) => {
  await paste(page, faulty.replace("{type: bool}", "{}"));
  await expect(page.locator("#tools .uncertain")).toHaveCount(1);
  await choose(page, "Load profile", "wrong.yaml", faulty);
  await expect(page.locator("footer.error")).toContainText("wrong.yaml");

  await choose(page, "Load profile", "profile.yaml", fromRepository("testdata/stored/gateway-profile-1.yaml"));
  await expect(page.locator("#tools .published")).toHaveCount(1);
  await expect(page.locator("#profile")).toContainText("profile.yaml");
  await button(page, "Remove profile").click();
  await expect(page.locator("#tools .uncertain")).toHaveCount(1);
  await expect(page.locator("#profile")).toHaveCount(0);
});

test("a dropped profile is used as one, and leaves the document alone", async ({ page }) => {
  await paste(page, withHeader);
  await expect(page.locator("#tools .published")).toHaveCount(1);
  await drop(page, "staging.yaml", dropsHeaders);
  await expect(page.locator("#tools .dropped")).toHaveCount(1);
  await expect(page.locator("#findings")).toContainText("refused-by-gateway");
  expect(await copied(page)).toBe(withHeader);
});

test("the slug and the profile are remembered, and the document is not", async ({ page, context }) => {
  await paste(page, withHeader);
  await page.getByLabel("Slug").fill("depot");
  await drop(page, "staging.yaml", dropsHeaders);
  await expect(page.locator("#tools .dropped")).toHaveCount(1);
  const stored = await page.evaluate(async () =>
    JSON.stringify([Object.entries(localStorage), Object.entries(sessionStorage), await indexedDB.databases()]));
  expect(stored + JSON.stringify(await context.cookies())).not.toContain("crate");

  await open(page);
  await expect(page.getByLabel("Slug")).toHaveValue("depot");
  await expect(page.locator("#profile")).toContainText("staging.yaml");
  await expect(editor(page)).toContainText("This is an example.");
  await paste(page, withHeader);
  await expect(page.locator("#tools .dropped")).toContainText(["depot_add_crate"]);
});

test("the page works where storage is forbidden", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("Access is denied.", "SecurityError");
    },
  }));
  await open(page);
  await page.getByLabel("Slug").fill("shop");
  await expect(page.locator("#tools")).toContainText("shop_place_order");
});

test("a slug that was typed for another document is pointed out", async ({ page }) => {
  await page.getByLabel("Slug").fill("depot");
  await paste(page, clean);
  await expect(page.locator("#slug-hint")).toHaveCount(0);
  await paste(page, clean.replace("/crates", "/invoices"));
  await expect(page.locator("#slug-hint")).toContainText('You typed the slug "depot" for another document.');
  await copied(page);
  await expect(page.locator("#notice")).toContainText("was typed for another document");
  await button(page, "keep it").click();
  await expect(page.locator("#slug-hint")).toHaveCount(0);
});

test("a second tab doesn't bring back a profile that was removed", async ({ page, context }) => {
  await drop(page, "staging.yaml", dropsHeaders);
  await expect(page.locator("#profile")).toBeVisible();
  const second = await context.newPage();
  await open(second);
  await button(page, "Remove profile").click();
  await expect.poll(() => second.evaluate(() => JSON.stringify(localStorage))).not.toContain("staging");
  await second.getByLabel("Slug").fill("yard");
  await open(second);
  await expect(second.getByLabel("Slug")).toHaveValue("yard");
  await expect(second.locator("#profile")).toHaveCount(0);
});
