// Prints timings, and asserts none. INPUT is the document to edit. It also takes the picture for the docs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "@playwright/test";
import { open, paste, repository, settled } from "./helpers";

function median(times: number[]): string {
  return (times.sort((a, b) => a - b)[times.length >> 1] ?? 0).toFixed(0);
}

test("start", async ({ browser }) => {
  const times = [];
  for (let i = 0; i < 5; i++) {
    const page = await browser.newPage();
    await page.addInitScript(() => {
      const observer = new MutationObserver(() => {
        if (document.querySelector("#findings .card")) {
          performance.mark("ready");
          observer.disconnect();
        }
      });
      observer.observe(document, { subtree: true, childList: true });
    });
    await open(page);
    times.push(await page.evaluate(() => performance.getEntriesByName("ready")[0]?.startTime ?? NaN));
    await page.close();
  }
  console.log(`first findings after ${median(times)} ms`);
});

test("edit", async ({ page }) => {
  await open(page);
  await paste(page, readFileSync(process.env.INPUT ?? "", "utf8"));
  await page.evaluate(() => {
    const main = document.querySelector("main") ?? document.body;
    const onKey = () => {
      performance.mark("key");
      requestAnimationFrame(() => performance.measure("typed", "key"));
    };
    addEventListener("keydown", onKey, { capture: true });
    new MutationObserver(() => {
      if (main.ariaBusy === "false") {
        requestAnimationFrame(() => performance.measure("checked", "key"));
      }
    }).observe(main, { attributeFilter: ["aria-busy"] });
  });
  for (let edits = 1; edits <= 20; edits++) {
    await page.keyboard.press("Enter");
    await page.waitForFunction((n) => performance.getEntriesByName("checked").length >= n, edits);
  }
  for (const step of ["typed", "checked"]) {
    const times = await page.evaluate((name) => performance.getEntriesByName(name).map((entry) => entry.duration), step);
    console.log(`an edit is ${step} in ${median(times)} ms, and at worst in ${Math.max(...times).toFixed(0)} ms`);
  }
});

test("picture", async ({ page }) => {
  await open(page);
  await page.getByLabel("Slug").fill("orders");
  await page.locator("#slug-hint").waitFor({ state: "hidden" });
  await settled(page);
  await page.getByRole("button", { name: "Details" }).first().click();
  await page.locator(".schema").waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(repository, "docs/page.png") });
});
