import { expect } from "@playwright/test";
import { clean, withTypes } from "./documents";
import { append, button, paste, press, retype, settled, test } from "./helpers";

test("both lists are filtered by text and by kind, and say what is hidden", async ({ page }) => {
  const findings = page.locator("#findings");
  await page.getByLabel("Severity").selectOption("Warnings");
  await expect(findings.locator(".rule")).toHaveText(["fallback-name"]);
  await page.getByLabel("Severity").selectOption("Errors");
  await page.getByLabel("Filter findings").fill("BOOL post");
  await expect(findings.locator(".rule")).toHaveText(["unsupported-type"]);
  await page.getByLabel("Filter findings").fill("nothing like this");
  await expect(findings).toContainText("The filter hides 3 of 3.");
  await expect(findings).not.toContainText("No problems found");
  await button(findings, "Clear the filter").click();
  await expect(findings.locator(".card")).toHaveCount(3);

  const names = page.locator("#tools .message");
  await page.getByLabel("Verdict").selectOption("Dropped");
  await expect(names).toHaveText(["orders_place_order"]);
  await page.getByLabel("Verdict").selectOption("");
  await page.getByLabel("Filter tools").fill("carrier");
  await expect(names).toHaveText(["orders_getstatus"]);

  await paste(page, clean);
  await expect(names).toHaveText(["listener_add_crate"]);
});

test("the lists keep their length and place, also through an edit that can't be read", async ({ page }) => {
  await paste(page, withTypes(Array<string>(120).fill("bool")));
  const lists = [page.locator("#findings"), page.locator("#tools")];
  for (const list of lists) {
    await expect(list).toContainText("Showing 50 of 120.");
    await button(list, "Show all").click();
    await list.locator(".card").nth(80).evaluate((card) => card.scrollIntoView({ block: "center" }));
  }
  const expectSamePlace = async () => {
    await settled(page);
    for (const list of lists) {
      await expect(list.locator(".card")).toHaveCount(120);
      await expect(list.locator(".card").nth(80)).toBeInViewport();
    }
  };
  await expectSamePlace();
  await append(page, "x-note: a");
  await expectSamePlace();
  await append(page, ": [");
  await expect(page.locator("#tool-count")).toHaveText("As last read");
  await expect(page.locator("#tools .list")).toHaveCSS("opacity", "0.5");
  await expect(page.locator("#tools .card").nth(80)).toBeInViewport();
  await press(page, "Backspace", "Backspace", "Backspace");
  await expectSamePlace();
});

test("a tool opens to its whole description, arguments and schema, and follows edits", async ({ page }) => {
  const long = `${"It is about crates. ".repeat(40)}This is the end.`;
  await paste(page, clean.replace("Fügt eine Kiste hinzu.", long).replace("Whether it is sealed", long));
  const tool = page.locator("#tools .card");
  await tool.getByRole("button", { name: "Details" }).click();
  await expect(tool.locator(".arguments .description")).toHaveText(long);
  expect(await tool.locator("> .description").evaluate((text) => text.scrollHeight - text.clientHeight)).toBe(0);
  expect(JSON.parse(await tool.locator(".schema").innerText())).toEqual({
    type: "object",
    properties: { sealed: { type: "boolean", description: long } },
  });

  await retype(page, "boolean", "integer}}]");
  await expect(tool.locator(".schema")).toContainText('"type": "integer"');
});

test("a list of arguments that is cut says so, and the schema is whole", async ({ page }) => {
  const parameters = Array.from({ length: 600 }, (_, n) => `{name: p${n}, in: query, schema: {type: string}}`);
  await paste(page, clean.replace(/\[.*\]/, `[${parameters.join(",\n        ")}]`));
  await page.getByRole("button", { name: "Details" }).click();
  await expect(page.locator("#tools")).toContainText("The JSON schema has all of them.");
  await expect(page.locator(".schema")).toContainText('"p599"');
});
