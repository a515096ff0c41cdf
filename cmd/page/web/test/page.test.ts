import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { choose, copied, open, pagePath, paste, repository, settled } from "./helpers";

const listener = `openapi: 3.0.3
paths:
  /crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-mcp-description: Fügt eine Kiste hinzu.
      x-operation-handler: {name: DepotHandler}
      parameters: [{name: sealed, in: query, schema: {type: bool}}]
      responses: {"200": {description: OK}}
`;

test.beforeEach(async ({ page }) => {
  page.on("pageerror", (error) => expect(error).toBeUndefined());
  await open(page);
});

test("paste, see the finding, fix, copy and undo", async ({ page }) => {
  await paste(page, listener);
  await page.getByLabel("Slug").fill("depot");
  await expect(page.locator("#tools .dropped")).toContainText(["depot_add_crate"]);
  await expect(page.locator("#tools .reasons")).toContainText('"sealed" has the type "bool"');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("type: bool");

  await page.locator("#findings .message").click();
  await expect(page.locator(".cm-activeLine")).toContainText("type: bool");
  await page.locator("#findings").getByRole("button", { name: "Write boolean" }).click();
  await expect(page.locator("#tools .published .arguments")).toHaveText("sealed boolean");
  expect(await copied(page)).toBe(listener.replace("bool", "boolean"));

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("#findings .error")).toHaveCount(1);
  expect(await copied(page)).toBe(listener);
});

test("the example's fixes publish all its tools", async ({ page }) => {
  await expect(page.locator("#tool-count")).toHaveText("1 published, 0 uncertain, 1 dropped");
  await page.getByRole("button", { name: "Apply safe fixes" }).click();
  await expect(page.locator("#finding-count")).toHaveText("2 errors");
  await page.getByRole("button", { name: "Apply all fixes" }).click();
  await expect(page.locator("#tool-count")).toHaveText("3 published, 0 uncertain, 0 dropped");
  await expect(page.locator("#findings")).toHaveText("No problems found.");
});

test("the findings are those of the command line", async ({ page }) => {
  const folder = join(repository, "testdata/cases");
  await page.getByLabel("Slug").fill("depot");
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".yaml"))) {
    const args = ["check", "--format", "json", "--slug", "depot", name];
    const { stdout } = spawnSync(join(repository, "bin/xmcplint"), args, { cwd: folder, encoding: "utf8" });
    const { findings } = JSON.parse(stdout) as { findings: { rule: string; line: number; message: string }[] };
    await paste(page, readFileSync(join(folder, name), "utf8"));
    const shown = await page.locator("#findings .card").evaluateAll((cards) =>
      cards.map((card) => [".link", ".end", ".message"].map((part) => card.querySelector(part)?.textContent).join(" ")),
    );
    expect(shown.sort(), name).toEqual(findings.map((f) => `${f.rule} line ${f.line} ${f.message}`).sort());
  }
});

test("a file is read as Windows saves it", async ({ page }) => {
  await choose(page, "Open file", "depot.yaml", Buffer.from("\uFEFF" + listener.replaceAll("\n", "\r\n"), "utf16le"));
  await expect(page.locator("#tools .dropped")).toContainText(["depot_add_crate"]);
  expect(await copied(page)).toBe(listener);

  await choose(page, "Open file", "legacy.yaml", Buffer.from(listener, "latin1"));
  await expect(page.locator("#notice")).toContainText("legacy.yaml is not Unicode");
});

test("a gateway profile removes a doubt", async ({ page }) => {
  await paste(page, listener.replace("{type: bool}", "{}"));
  await expect(page.locator("#tools .uncertain")).toHaveCount(1);
  await choose(page, "Load gateway profile", "wrong.yaml", Buffer.from(listener));
  await expect(page.locator("#notice.failed")).toContainText("wrong.yaml");

  await choose(page, "Load gateway profile", "profile.yaml", readFileSync(join(repository, "testdata/stored/gateway-profile-1.yaml")));
  await expect(page.locator("#tools .uncertain")).toHaveCount(0);
  await page.getByRole("button", { name: "Remove profile" }).click();
  await expect(page.locator("#tools .uncertain")).toHaveCount(1);
});

test("a tool that the gateway profile drops has a finding", async ({ page }) => {
  await paste(page, listener.replace("in: query", "in: header").replace("bool", "string"));
  await expect(page.locator("#tools .published")).toHaveCount(1);
  const profile = "formatVersion: 1\nanswers:\n  optional-header: dropped\n";
  await choose(page, "Load gateway profile", "profile.yaml", Buffer.from(profile));
  await expect(page.locator("#tools .dropped")).toHaveCount(1);
  await expect(page.locator("#findings")).toContainText("refused-by-gateway");
});

test("undo and redo restore the file's name with its text", async ({ page }) => {
  await paste(page, listener);
  await choose(page, "Open file", "depot.json", Buffer.from('{"openapi": "3.0.3", "paths": {}}'));
  await expect(page.locator("#slug-hint")).toContainText('"depot"');
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.locator("#slug-hint")).toContainText('"listener"');
  await expect(page.locator("#findings")).toContainText("unsupported-type");
  await page.getByLabel("OpenAPI document").press("Control+y");
  await expect(page.locator("#slug-hint")).toContainText('"depot"');
  await paste(page, listener);
  await expect(page.locator("#slug-hint")).toContainText('"listener"');
  await page.keyboard.press("Control+z");
  await expect(page.locator("#slug-hint")).toContainText('"depot"');
});

test("the advice fits the page", async ({ page }) => {
  await paste(page, listener);
  await page.locator("#slug").fill("Order-Service");
  await expect(page.locator("#findings")).toContainText("at the top of this page");
  await paste(page, "a: [");
  await expect(page.locator("#tools")).toHaveText("The tools are shown once the document can be read.");
  await paste(page, " ");
  await expect(page.locator("#findings")).toContainText("or open a file");
});

test("calibration probes are not fixed", async ({ page }) => {
  await paste(page, listener.replace("Fügt", "A probe. [xmcplint probe nswag-1]"));
  await expect(page.locator("#findings")).toContainText("These are calibration probes.");
  await expect(page.locator("#fix-all")).toBeDisabled();
});

test("the keyboard leads out of the editor, to a rule's page and back", async ({ page }) => {
  await paste(page, listener);
  for (const key of ["Escape", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.getByRole("dialog").getByRole("heading", { level: 1 })).toHaveText("unsupported-type");
  for (const key of ["Escape", "Tab", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(page.locator("#tools .published")).toHaveCount(1);
  await expect(page.getByLabel("OpenAPI document")).toBeFocused();
});

test("a document's text stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  await paste(page, listener.replace("Fügt", markup).replace("sealed", `"${markup}"`).replace("bool", "boolean"));
  await expect(page.locator("#findings")).toContainText(markup);
  await expect(page.locator("#tools .description")).toContainText(markup);
  await expect(page.locator("#results img, #results b")).toHaveCount(0);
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
    await paste(page, listener.replace("{type: bool}", `{$ref: "${origin}/schema.json"}`));
    await expect(page.locator("#findings")).toContainText("remote-ref");
    const tryFetch = (url: string) => fetch(url).then(() => "sent", () => "blocked");
    expect(await page.evaluate(tryFetch, origin)).toBe("blocked");
    expect(await page.workers()[0]?.evaluate(tryFetch, origin)).toBe("blocked");
    expect(requests).toEqual(["/page"]);
  } finally {
    server.close();
  }
});
