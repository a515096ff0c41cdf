import { expect } from "@playwright/test";
import { button, copied, copiedAnyway, paste, test } from "./helpers";

const swagger = `swagger: "2.0"
info: {title: Depot, version: "1"}
paths:
  /crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-mcp-description: Adds a crate to the depot.
      x-operation-handler: {name: DepotHandler}
      parameters:
        - {name: crate, in: body, schema: {type: object, properties: {code: {type: string}}}}
      responses: {"200": {description: OK}}
`;

test("Swagger 2 is converted with a button, after a look at what changes", async ({ page }) => {
  await expect(button(page, "Convert to OpenAPI 3")).toHaveCount(0);
  await paste(page, swagger);
  await expect(page.locator("#findings .help")).toHaveText('Help: click "Convert to OpenAPI 3" above the findings');
  await button(page, "Convert to OpenAPI 3").click();
  await expect(page.getByRole("dialog")).toContainText("Line 11");
  await button(page, "Cancel").click();
  expect(await copied(page)).toBe(swagger);

  await button(page, "Convert to OpenAPI 3").click();
  await button(page, "Convert").click();
  await expect(page.locator("#tools .published")).toContainText(["code"]);
  await expect(button(page, "Convert to OpenAPI 3")).toHaveCount(0);
  const converted = await copied(page);
  expect(converted).toMatch(/^openapi: "?3\.0/);
  expect(converted).not.toContain("xmcplint");

  await button(page, "Undo").click();
  expect(await copiedAnyway(page)).toBe(swagger);
});

test("a document that needs another file is left as it is, with the reason", async ({ page }) => {
  const split = swagger.replace("{type: string}", "{$ref: code.yaml}");
  await paste(page, split);
  await button(page, "Convert to OpenAPI 3").click();
  await expect(page.locator("footer.error")).toContainText(/can't be converted[^]*line 11: .*code\.yaml/);
  expect(await copied(page)).toBe(split);
});
