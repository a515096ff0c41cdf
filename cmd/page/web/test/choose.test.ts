import { expect, type Page } from "@playwright/test";
import { clean, withTypes } from "./documents";
import { append, button, copied, copiedAnyway, holdLinter, paste, press, test, warnsOnLeaving } from "./helpers";

const withOthers = `${clean}    get: # all of them
      operationId: listCrates
      summary: Lists the crates in the depot.
      responses: {"200": {description: OK}}
  /labels:
    put:
      deprecated: true
      summary: Uploads a label for printing.
      requestBody: {content: {text/plain: {schema: {type: string}}}}
      responses: {"200": {description: OK}}
    delete:
      summary: Throws all labels away.
      responses: {"200": {description: OK}}
`;

async function startChoosing(page: Page, text: string) {
  await paste(page, text);
  await page.getByLabel("Slug").fill("depot");
  await button(page.locator("#tools"), "Choose tools").click();
  const dialog = page.getByRole("dialog", { name: "Choose tools" });
  return { dialog, row: (name: string) => dialog.getByRole("listitem", { name }) };
}

test("every operation is listed with its summary and the verdict that it would get", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, withOthers);
  await expect(dialog.locator(".badge")).toHaveText(["published", "would be published", "would be dropped", "would be published"]);
  await expect(row("POST /crates").getByRole("checkbox")).toBeChecked();
  await expect(row("PUT /labels")).toContainText(/deprecated.*Uploads a label for printing.*text\/plain/);
  await dialog.getByLabel("Show").selectOption("Not opted in");
  await dialog.getByLabel("Filter operations").fill("crates");
  await expect(dialog.getByRole("listitem")).toContainText(["GET /crates"]);
});

test("operations are opted in with a handler, a name and a description, as one step", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, withOthers);
  await row("GET /crates").getByRole("checkbox").check();
  await expect(row("GET /crates").getByLabel("Name")).toHaveValue("list_crates");
  await expect(row("GET /crates").getByLabel("Description")).toHaveValue("Lists the crates in the depot.");
  await row("DELETE /labels").getByRole("checkbox").check();
  await row("DELETE /labels").getByLabel("Name").fill("clear_labels");
  await row("DELETE /labels").getByLabel("Description").fill("Warning: it deletes #all labels.");

  await button(dialog, "Apply to 2 operations").click();
  await expect(dialog.getByRole("alert")).toContainText("Type the name of the handler.");
  await dialog.getByLabel("Handler").fill("YardHandler");
  await button(dialog, "Apply to 2 operations").click();
  await expect(page.locator("#tools .published .message")).toHaveText(["depot_add_crate", "depot_list_crates", "depot_clear_labels"]);
  await expect(page.locator("#tools .description").last()).toHaveText("Warning: it deletes #all labels.");

  const lines = (await copied(page)).split("\n");
  expect(lines.filter((line) => line.includes("YardHandler"))).toHaveLength(2);
  const withoutAnnotations = (all: string[]) => all.filter((line) => !/x-mcp-|x-operation-handler|Handler/.test(line));
  expect(withoutAnnotations(lines)).toEqual(withoutAnnotations(withOthers.split("\n")));
  await button(page, "Undo").click();
  expect(await copiedAnyway(page)).toBe(withOthers);
});

test("a JSON document stays JSON", async ({ page }) => {
  const get = { summary: "Lists the crates in the depot.", responses: { 200: { description: "OK" } } };
  const text = JSON.stringify({ openapi: "3.0.3", paths: { "/crates": { get } } }, null, 2);
  const { dialog } = await startChoosing(page, text);
  await expect(page.locator("#findings")).toContainText("no operation is a tool yet");
  const workflowSpaceId = "6f1c2a34-0b5d-4e78-9a12-3c4d5e6f7a80";
  await dialog.getByRole("checkbox").check();
  await dialog.getByLabel("Handler").fill("DepotHandler");
  await dialog.getByLabel("Workflow space ID").fill(workflowSpaceId);
  await button(dialog, "Apply to 1 operation").click();
  await expect(page.locator("#tools .published")).toHaveCount(1);
  const annotations = {
    "x-mcp-enabled": true,
    "x-mcp-name": "get_crates",
    "x-mcp-description": get.summary,
    "x-operation-handler": { name: "DepotHandler", workflowSpaceId },
  };
  expect(JSON.parse(await copied(page))).toEqual({ openapi: "3.0.3", paths: { "/crates": { get: { ...get, ...annotations } } } });
});

test("a tool is renamed, which counts as a breaking change", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, clean);
  await button(row("POST /crates"), "Edit").click();
  await dialog.getByLabel("Name").fill("put_crate");
  await button(dialog, "Apply to 1 operation").click();
  await expect(page.locator("#tools .message")).toHaveText("depot_put_crate");
  await expect(page.getByRole("tab", { name: "Changes 1 breaking" })).toBeVisible();
});

test("a name that another tool would lose is refused, and the choices stay", async ({ page }) => {
  const first = "paths:\n  /boxes:\n    get: {responses: {'200': {description: OK}}}\n";
  const { dialog, row } = await startChoosing(page, clean.replace("paths:\n", first));
  await row("GET /boxes").getByRole("checkbox").check();
  await dialog.getByLabel("Name").fill("add_crate");
  await dialog.getByLabel("Handler").fill("DepotHandler");
  await button(dialog, "Apply to 1 operation").click();
  await expect(dialog.getByRole("alert")).toContainText("depot_add_crate (POST /crates) would be lost");

  await dialog.getByLabel("Name").press("Escape");
  await press(page, "Escape");
  await expect(dialog.getByRole("alert")).toContainText("Your choices are not applied yet.");
  await row("GET /boxes").getByRole("checkbox").uncheck();
  await press(page, "Escape");
  await row("GET /boxes").getByRole("checkbox").check();
  await expect(dialog.getByLabel("Name")).toHaveValue("add_crate");
  await button(dialog, "Cancel").click();
  expect(await copied(page)).toBe(clean.replace("paths:\n", first));
});

test("while nothing has the focus, Ctrl+Z and Esc lose neither the document nor the choices", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, withOthers);
  await row("GET /crates").getByRole("checkbox").check();
  await dialog.getByLabel("Filter operations").fill("labels");
  await button(dialog, "Clear the filter").click();
  await expect(page.locator(":focus")).toHaveCount(0);
  await press(page, "Control+z", "Escape");
  await expect(dialog.getByRole("alert")).toContainText("Your choices are not applied yet.");
  await expect(row("GET /crates").getByRole("checkbox")).toBeChecked();
  await button(dialog, "Cancel").click();
  expect(await copied(page)).toBe(withOthers);
});

test("no choices are asked for that could not be applied, because the text has changed", async ({ page }) => {
  await paste(page, clean);
  const release = await holdLinter(page);
  await button(page, "Choose tools").click();
  await append(page, "# mine");
  await release();
  await expect(page.locator("#notice")).toContainText("in the meantime");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("the operations of a tag are selected together, also those that are not drawn yet", async ({ page }) => {
  const operation = (n: number, tag: string) => `  /users/${n}: {get: {tags: [${tag}], summary: Reads user ${n}., responses: {}}}\n`;
  const paths = Array.from({ length: 70 }, (_, n) => operation(n, n < 60 ? "user" : "admin"));
  const { dialog, row } = await startChoosing(page, `openapi: 3.0.3\npaths:\n${paths.join("")}`);
  await expect(row("GET /users/0").locator(".tag")).toHaveText("user");
  await dialog.getByLabel("Tag").selectOption("user");
  await button(dialog, "Select all 60 shown").click();
  await dialog.getByLabel("Handler").fill("UserHandler");
  await button(dialog, "Apply to 60 operations").click();
  await expect(page.locator("#tool-count")).toHaveText("60 published, 0 uncertain, 0 dropped");
});

test("an unticked tool keeps its annotations, and is a breaking change", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, clean);
  await row("POST /crates").getByRole("checkbox").uncheck();
  await expect(dialog.locator(".badge")).toHaveText("would be removed");
  await button(dialog, "Apply to 1 operation").click();
  await expect(page.locator("#notice")).toHaveText("Stopped publishing 1 tool, which can break agents.");
  expect(await copiedAnyway(page)).toBe(clean.replace("enabled: true", "enabled: false"));
});

test("two tools swap names, while a third is added", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, `${withTypes(["string", "string"])}  /bays: {get: {responses: {}}}\n`);
  for (const n of [0, 1]) {
    await button(row(`GET /crates/${n}`), "Edit").click();
    await row(`GET /crates/${n}`).getByLabel("Name").fill(`read_crate_${1 - n}`);
  }
  await row("GET /bays").getByRole("checkbox").check();
  await dialog.getByLabel("Handler of new tools").fill("DepotHandler");
  await button(dialog, "Apply to 3 operations").click();
  await expect(page.locator("#tools .published .message")).toHaveText(["depot_read_crate_1", "depot_read_crate_0", "depot_get_bays"]);
});

test("the dialog shows the name and the verdict that each tool gets", async ({ page }) => {
  const twin = (path: string) => `  ${path}: {get: {operationId: listBays, responses: {}}}\n`;
  const { row } = await startChoosing(page, clean.replace("x-mcp-name: add_crate", "operationId: addCrate") + twin("/bays") + twin("/docks"));
  await expect(row("POST /crates").locator(".tool-name")).toHaveText("depot_addcrate");
  await row("GET /bays").getByRole("checkbox").check();
  await row("GET /docks").getByRole("checkbox").check();
  await expect(row("GET /docks").locator(".tool-name")).toHaveText("depot_get_docks");
  await expect(row("GET /docks").getByLabel("Name")).toHaveValue("get_docks");
  await row("GET /bays").getByLabel("Name").fill("getPet");
  await expect(row("GET /bays").locator(".tool-name")).toHaveText("depot_getpet");
  await row("GET /bays").getByLabel("Name").fill("addCrate");
  await expect(row("GET /bays").locator(".badge")).toHaveText("would be dropped");
});

test("a tool's card edits its handler and its arguments", async ({ page }) => {
  const text = clean.replace("}}]", "}}, {name: debug, in: query, schema: {type: boolean}}]");
  await paste(page, text);
  await button(page.locator("#tools"), "Edit").click();
  const dialog = page.getByRole("dialog", { name: "Edit tool" });
  await expect(button(dialog, "Apply")).toBeDisabled();
  await expect(dialog.getByLabel("Handler")).toHaveValue("DepotHandler");
  await dialog.getByLabel("Handler").fill("YardHandler");
  expect(await warnsOnLeaving(page)).toBe(true);
  await dialog.getByLabel("Description of sealed").fill("");
  await expect(dialog.getByRole("alert")).toContainText("is empty");
  await expect(button(dialog, "Apply")).toBeDisabled();
  await dialog.getByLabel("Description of sealed").fill("Seals the crate");
  await dialog.getByLabel("Hide debug").check();
  await button(dialog, "Apply").click();
  await expect(page.locator("#notice")).toHaveText("Wrote the annotations of 1 tool.");
  expect(await copiedAnyway(page)).toBe(clean.replace("DepotHandler", "YardHandler").replace("Whether it is sealed", "Seals the crate"));
});

test("a tool that gets the name of an unticked one is shown, and the unticked one keeps its name", async ({ page }) => {
  const text = withTypes(["string", "string"]).replace("x-mcp-name: read_crate_0", "operationId: readCrate").replace("read_crate_1", "readcrate");
  const { dialog, row } = await startChoosing(page, text);
  await row("GET /crates/0").getByRole("checkbox").uncheck();
  await expect(row("GET /crates/1").locator(".badge")).toHaveText(/would be (published|uncertain)/);
  await button(dialog, "Apply to 1 operation").click();
  await expect(page.locator("#notice")).toContainText("GET /crates/1 is now");
  expect((await copiedAnyway(page)).match(/x-mcp-name: readcrate/g)).toHaveLength(2);
});

test("the handler of new tools is not given to a tool that was opted in already", async ({ page }) => {
  const { dialog, row } = await startChoosing(page, withOthers.replace(/ +x-operation-handler.*\n/, ""));
  await button(row("POST /crates"), "Edit").click();
  await row("POST /crates").getByLabel("Description").fill("Adds one crate.");
  await row("GET /crates").getByRole("checkbox").check();
  await dialog.getByLabel("Handler of new tools").fill("ListHandler");
  await button(dialog, "Apply to 2 operations").click();
  await expect(page.locator("#tool-count")).toHaveText("1 published, 0 uncertain, 1 dropped");
});
