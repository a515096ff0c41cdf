import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { clean, faulty } from "./documents";
import { button, pagePath, paste, retype, settled, test } from "./helpers";

test("a document's text stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  await paste(page, clean.replace("Fügt", markup).replace("sealed", `"${markup}"`));
  await retype(page, "eine Kiste", "zwei Kisten hinzu.");
  await page.getByRole("button", { name: "Details" }).click();
  await button(page, "Choose tools").click();
  await button(page.getByRole("dialog"), "Edit").click();
  for (const part of ["#findings", "#tools .card > .description", ".arguments", ".schema", "#changes"]) {
    await expect(page.locator(part)).toContainText(markup);
  }
  await expect(page.locator("img:not(.cm-widgetBuffer), b")).toHaveCount(0);
});

test("served from a web server, it makes no request, and can't", async ({ page }) => {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    response.setHeader("Content-Type", "text/html").end(readFileSync(pagePath));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  try {
    await page.goto(`${origin}/page`);
    await settled(page);
    await paste(page, faulty.replace("{type: bool}", `{$ref: "${origin}/schema.json"}`));
    await expect(page.locator("#findings")).toContainText("remote-ref");
    const tryFetch = (url: string) => fetch(url).then(() => "sent", () => "blocked");
    expect(await page.evaluate(tryFetch, origin)).toBe("blocked");
    expect(await page.workers()[0]?.evaluate(tryFetch, origin)).toBe("blocked");
    expect(requests).toEqual(["/page"]);
  } finally {
    server.close();
  }
});
