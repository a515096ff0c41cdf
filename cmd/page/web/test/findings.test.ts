import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { clean, faulty, withTypes } from "./documents";
import { button, copied, copiedAnyway, openFile, paste, retype, repository, settled, test } from "./helpers";

test("paste, see the finding, fix, copy, undo and redo", async ({ page }) => {
  await paste(page, faulty);
  await page.getByLabel("Slug").fill("depot");
  await expect(page.locator("#tools .dropped")).toContainText(["depot_add_crate"]);
  await expect(page.locator("#tools .reasons")).toContainText('"sealed" has the type "bool"');
  await expect(page.locator(".cm-lintRange-error")).toHaveText("type: bool");

  await page.locator("#findings .message").click();
  await expect(page.locator(".cm-activeLine")).toContainText("type: bool");
  await button(page.locator("#findings"), "Write boolean").click();
  await expect(page.locator("#tools .published")).toHaveCount(1);
  expect(await copied(page)).toBe(faulty.replace("bool", "boolean"));

  await button(page, "Undo").click();
  await expect(page.locator("#findings .card.error")).toHaveCount(1);
  expect(await copiedAnyway(page)).toBe(faulty);
  await button(page, "Redo").click();
  await expect(page.locator("#tools .published")).toHaveCount(1);
  await expect(button(page, "Redo")).toBeDisabled();
});

test("the example's fixes publish all its tools", async ({ page }) => {
  await expect(page.locator("#tool-count")).toHaveText("1 published, 0 uncertain, 1 dropped");
  await button(page, "Apply safe fixes").click();
  await expect(page.locator("#finding-count")).toHaveText("2 errors");
  await button(page, "Apply all fixes").click();
  await expect(page.locator("#notice")).toHaveText("Fixed 2 findings. This adds orders_cancel_order, and changes orders_place_order.");
  await expect(page.locator("#tool-count")).toHaveText("3 published, 0 uncertain, 0 dropped");
  await expect(page.locator("#findings .empty")).toHaveText("No problems found.");
});

test("the findings are those of the command line", async ({ page }) => {
  const folder = join(repository, "testdata/cases");
  await page.getByLabel("Slug").fill("depot");
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".yaml"))) {
    const args = ["check", "--format", "json", "--slug", "depot", name];
    const { stdout } = spawnSync(join(repository, "bin/xmcplint"), args, { cwd: folder, encoding: "utf8" });
    const { findings } = JSON.parse(stdout) as { findings: { rule: string; line: number; message: string }[] };
    await paste(page, readFileSync(join(folder, name), "utf8"));
    const shown = () => page.locator("#findings .card").evaluateAll((cards) =>
      cards.map((card) => [".rule", ".line", ".message"].map((part) => card.querySelector(part)?.textContent).join(" ")).sort(),
    );
    await expect.poll(shown, name).toEqual(findings.map((f) => `${f.rule} line ${f.line} ${f.message}`).sort());
  }
});

test("a double click applies one fix, although the next has moved under the pointer", async ({ page }) => {
  await paste(page, withTypes(["bool", "bool"]));
  const fixes = button(page.locator("#findings"), "Write boolean");
  const box = await fixes.first().boundingBox();
  await fixes.first().click();
  await expect(fixes).toHaveCount(1);
  await settled(page);
  expect(await fixes.boundingBox()).toEqual(box);
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  expect(await copied(page)).toBe(withTypes(["boolean", "bool"]));
});

test("a typo shows its corrected lines, and its fix also repairs a document that can't be read", async ({ page }) => {
  const typos = [
    { text: clean.replace("      x-mcp-name", "     x-mcp-name"), line: "x-mcp-name: add_crate", opener: "#findings .fix button" },
    { text: clean.replace("parameters", "paramters"), line: "parameters: [", opener: "text=Apply all fixes" },
  ];
  for (const { text, line, opener } of typos) {
    await openFile(page, "listener", text);
    await expect(page.locator(".suggestion .corrected")).toContainText([line]);
    await page.locator(opener).click();
    await expect(page.locator("#findings .empty")).toHaveText("No problems found.");
    expect(await copied(page)).toBe(clean);
  }
});

test("the advice fits the page", async ({ page }) => {
  await paste(page, faulty);
  await button(page.locator("#findings"), "unsupported-type").click();
  await expect(page.getByRole("dialog")).toContainText("Apply all fixes");
  await expect(page.getByRole("dialog")).not.toContainText("--unsafe-fixes");
  await button(page, "Close").click();

  await page.getByLabel("Slug").fill("Order-Service");
  await expect(page.locator("#findings")).toContainText("at the top of this page");
  await paste(page, "openapi: [");
  await expect(page.locator("#tools .empty")).toHaveText("The tools are shown once the document can be read.");
  await paste(page, " ");
  await expect(page.locator("#findings")).toContainText("or open a file");
});

test("calibration probes are not fixed", async ({ page }) => {
  await paste(page, faulty.replace("Fügt", "A probe. [xmcplint probe nswag-1]"));
  await expect(page.locator("#findings")).toContainText("These are calibration probes.");
  await expect(button(page, "Apply all fixes")).toBeDisabled();
});

test("only the fixes that the filter shows are applied", async ({ page }) => {
  await page.getByLabel("Filter findings").fill("bool");
  await button(page, "Apply all shown fixes").click();
  await expect(page.locator("#notice")).toHaveText("Fixed 1 finding. This changes orders_place_order.");
  await expect(page.locator("#tools .message")).toHaveText(["orders_getstatus", "orders_place_order"]);
});

test("the editor stays where it is while fixes change lines above and below", async ({ page }) => {
  await paste(page, withTypes(Array<string>(40).fill("bool")));
  await retype(page, "label of crate 20", "middle one.");
  const line = page.locator(".cm-activeLine");
  const box = await line.boundingBox();
  await button(page, "Apply all fixes").click();
  await expect(page.locator("#tool-count")).toHaveText("40 published, 0 uncertain, 0 dropped");
  await expect(line).toContainText("middle one.");
  expect(await line.boundingBox()).toEqual(box);
});

test("thousands of references with one cause are one finding, with one fix", async ({ page }) => {
  const paths = Array.from({ length: 3000 }, (_, n) => `  /p${n}: {get: {responses: {"200": {$ref: "#/paths/~1crates/post/responses/200"}}}}\n`);
  await paste(page, clean + paths.join(""));
  await expect(page.locator("#findings .message")).toContainText(["2999 more references"]);
  await page.locator("#findings .fix button").click();
  await expect(page.locator("#findings .empty")).toHaveText("No problems found.");
});
