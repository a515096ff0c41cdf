import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import { briefly, repeatUntilVisible, retry, test, type Editor } from "./editor";

const listener = `openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /crates:
    get:
      operationId: list_crates
      x-mcp-enabled: true
      x-mcp-description: Lists the crates in the depot.
      x-operation-handler: {name: DepotHandler}
      parameters: [{name: full, in: query, schema: {type: bool}}]
      responses: {"200": {description: OK}}
    post:
      operationId: addCrate
      summary: Adds a crate to the depot.
      responses: {"200": {description: OK}}
`;
const offer = "Enable as an MCP tool";

/** Clicks the offer, and answers the question for a handler. */
async function enable(editor: Editor, operation: string, handler: string): Promise<void> {
  const prompt = promptOf(editor, `Enable ${operation}`);
  await repeatUntilVisible(prompt, () => editor.lenses.getByText(offer).click(briefly));
  await prompt.fill(handler);
  await prompt.press("Enter");
}

test("a listener gets findings, fixes, lenses and hover", async ({ editor, page }) => {
  await editor.start({ "depot.yaml": listener });
  const finding = editor.problems.filter({ hasText: "unsupported-type" });
  await expect(finding).toBeVisible();
  await editor.expectLenses("depot_list_crates: dropped (unsupported-type)", offer);

  await test.step("a quick fix changes the lens", async () => {
    const fix = page.locator(".action-widget .monaco-list-row.focused", { hasText: "boolean" });
    await repeatUntilVisible(editor.line("type: boolean"), async () => {
      await page.keyboard.press("Escape");
      await editor.goTo("type: bool");
      await page.keyboard.press("Control+.");
      await expect(fix).toBeVisible(briefly);
      await page.keyboard.press("Enter");
    });
    await editor.expectLenses("depot_list_crates: published", offer);
    await expect(finding).toBeHidden();
  });

  await test.step("saving applies no fix", async () => {
    await retry(async () => {
      await editor.goTo("openapi:");
      await page.keyboard.press("Control+s");
      await expect.poll(() => editor.saved("depot.yaml"), briefly).toContain("type: boolean");
    });
    expect(editor.saved("depot.yaml")).not.toContain("x-mcp-name");
  });

  await test.step("saving applies the safe fixes once that is turned on", async () => {
    editor.configure({ "editor.codeActionsOnSave": { "source.fixAll.xmcplint": "explicit" } });
    await retry(async () => {
      await editor.goTo("openapi:");
      await page.keyboard.press("Control+s");
      await expect.poll(() => editor.saved("depot.yaml"), briefly).toContain("x-mcp-name: list_crates");
    });
  });

  await test.step("a lens enables an operation", async () => {
    await enable(editor, "POST /crates", "CrateHandler");
    await editor.expectLenses("depot_list_crates: published", "depot_add_crate: published");
    await expect(editor.line("CrateHandler")).toBeVisible();
  });

  await test.step("hover shows the arguments", async () => {
    await repeatUntilVisible(page.locator(".monaco-hover", { hasText: "full: boolean" }), async () => {
      await editor.goTo("operationId: list_crates");
      await page.keyboard.press("Control+k");
      await page.keyboard.press("Control+i");
    });
  });
});

test("a lens in a generated document writes to its overlay, which has completion", async ({ editor, page }) => {
  await editor.start({
    "depot.yaml": listener.replace("bool", "boolean"),
    "tools.yaml":
      "overlay: 1.0.0\ninfo: {title: Tools, version: '1'}\nactions:\n" +
      "  - target: $.paths['/crates'].get\n    update:\n      x-mcp-name: stock\n",
    ".xmcplint.yaml": "listeners: [{file: depot.yaml, slug: yard, overlay: tools.yaml}]\n",
  });
  await editor.expectLenses("yard_stock: published", offer);
  await enable(editor, "POST /crates", "CrateHandler");
  await expect(page.locator(".tab.active.dirty")).toContainText("tools.yaml");
  await expect(editor.line("CrateHandler")).toBeVisible();
  await editor.expectLenses("yard_add_crate: published");

  await editor.goTo("x-mcp-name: stock");
  await page.keyboard.press("Enter");
  await page.keyboard.insertText("x-op");
  await repeatUntilVisible(page.locator(".suggest-widget", { hasText: "the handler that runs" }), async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+Space");
  });
  await page.keyboard.press("Enter");
  await expect(editor.line("{name: }")).toBeVisible();
  await page.keyboard.insertText("StockHandler");
  await expect(editor.line("x-operation-handler: {name: StockHandler}")).toBeVisible();
});

/** Opens the actions of a line, and runs the one with some words. */
async function runAction(editor: Editor, line: string, words: string, outcome: Locator): Promise<void> {
  const action = editor.page.locator(".action-widget .monaco-list-row.focused", { hasText: words });
  await repeatUntilVisible(outcome, async () => {
    await editor.page.keyboard.press("Escape");
    await editor.goTo(line);
    await editor.page.keyboard.press("Control+.");
    await expect(action).toBeVisible(briefly);
    await editor.page.keyboard.press("Enter"); // the menu may have closed again
  });
}

function promptOf(editor: Editor, title: string): Locator {
  return editor.page.locator(".quick-input-widget", { hasText: title }).locator("input[type=text]");
}

async function answer(editor: Editor, title: string, text: string): Promise<void> {
  const prompt = promptOf(editor, title);
  await prompt.fill(text);
  await prompt.press("Enter");
}

test("a plain document is quiet, and its actions enable an operation and add its handler", async ({ editor }) => {
  await editor.start({ "depot.yaml": listener.replace(/ +x-.*\n/g, "") });
  await runAction(editor, "summary: Adds", offer, promptOf(editor, "Enable POST /crates"));
  await expect(editor.lenses).toHaveCount(0);
  await expect(editor.problems).toHaveCount(0);
  await answer(editor, "Enable POST /crates", "");
  await editor.expectLenses(offer, "depot_add_crate: dropped (missing-handler)");

  await runAction(editor, "post:", "Add a handler", promptOf(editor, "Add a handler to POST /crates"));
  await answer(editor, "Add a handler to POST /crates", "CrateHandler");
  await editor.expectLenses(offer, "depot_add_crate: published");
});

test("a command enables the operations of a JSON document of one line", async ({ editor, page }) => {
  const operation = (summary: string) => ({ summary, responses: {} });
  const paths = { "/a": { get: operation("Reads the crate."), put: operation("Replaces the crate.") } };
  await editor.start({ "depot.json": JSON.stringify({ openapi: "3.0.3", paths }) });
  const list = page.locator(".quick-input-widget", { hasText: "Choose the operations" });
  await repeatUntilVisible(list, async () => {
    await page.keyboard.press("Escape");
    await page.keyboard.press("F1");
    await page.keyboard.insertText("xmcplint: Enable as");
    await page.locator(".quick-input-list").getByText("Enable as an MCP Tool").click(briefly);
  });
  await list.getByText("Replaces the crate.").click();
  await list.getByRole("button", { name: "OK" }).click();
  await answer(editor, "Enable PUT /a", "CrateHandler");
  await expect(editor.lenses).toContainText("depot_put_a: published");
});

test("a shared mistake is fixed from the dropped operation, and one in the config is shown there", async ({ editor, page }) => {
  const shared = listener.replace(/ +parameters.*\n/, "") + "    parameters: [{name: full, in: query, schema: {type: bool}}]\n";
  await editor.start({ "depot.yaml": shared, ".xmcplint.yaml": "clients: []\n" });
  await runAction(editor, "get:", "boolean", editor.line("type: boolean"));
  await editor.expectLenses("depot_list_crates: published", offer);

  await editor.open(".xmcplint.yaml");
  await editor.goTo("clients");
  await page.keyboard.insertText("\nlistners: []");
  await expect(editor.problems.filter({ hasText: "listners" })).toContainText("Ln 2");
});

test("a lens creates a missing overlay, and a folder that is moved away ends its collisions", async ({ editor }) => {
  const valid = listener.replace("bool", "boolean");
  await editor.start({
    "depot.yaml": valid,
    "old/depot.yaml": valid,
    ".xmcplint.yaml": "listeners: [old/depot.yaml, {file: depot.yaml, version: v2, overlay: tools.yaml}]\n",
  });
  await editor.expectLenses("depot_list_crates: dropped (duplicate-name)", offer);
  await enable(editor, "POST /crates", "CrateHandler");
  await editor.expectLenses("depot_list_crates: dropped (duplicate-name)", "depot_add_crate: published");

  renameSync(join(editor.folder, "old"), join(editor.folder, "../old"));
  await editor.expectLenses("depot_list_crates: published", "depot_add_crate: published");
});

test("a Functions app is checked before it is saved, and a rule's page opens", async ({ editor, page }) => {
  await editor.start({
    "function_app.py": `import azure.functions as func

app = func.FunctionApp()

@app.mcp_tool()
def get_invoice(id: str) -> str:
    """Reads one invoice."""
`,
    "requirements.txt": "azure-functions==1.2",
    "host.json": `{"version": "2.0",
      "extensionBundle": {"id": "Microsoft.Azure.Functions.ExtensionBundle", "version": "[4.0.0, 5.0.0)"}}`,
  });
  const finding = editor.problems.filter({ hasText: "azure-old-library" });
  await editor.expectLenses("get_invoice: dropped (azure-old-library)");

  const preview = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await expect(finding).toBeVisible();
  const tab = page.getByRole("tab", { name: "azure-old-library.md" });
  await repeatUntilVisible(tab, () => finding.getByText("azure-old-library").click(briefly));
  await expect(preview.getByRole("heading", { name: "azure-old-library" })).toBeVisible();

  await editor.open("requirements.txt");
  await editor.goTo("azure-functions");
  await page.keyboard.insertText("5.0");
  await expect(finding).toHaveCount(0);
  await editor.open("function_app.py");
  await editor.expectLenses("get_invoice: published");
  expect(editor.saved("requirements.txt")).toBe("azure-functions==1.2");
});

test("a name that two Python files use drops the tool in both", async ({ editor }) => {
  const tool = (owner: string) => `\n@${owner}.mcp_tool()\ndef ping() -> str:\n    """Says that the app is up."""\n`;
  await editor.start({
    "function_app.py": `import azure.functions as func\nimport more\napp = func.FunctionApp()\n${tool("app")}\napp.register_functions(more.tools)\n`,
    "more.py": `import azure.functions as func\ntools = func.Blueprint()\n${tool("tools")}`,
    "host.json": `{"version": "2.0",
      "extensionBundle": {"id": "Microsoft.Azure.Functions.ExtensionBundle", "version": "[4.0.0, 5.0.0)"}}`,
  });
  await editor.expectLenses("ping: dropped (azure-duplicate-name)");
  await expect(editor.problems.filter({ hasText: "azure-duplicate-name" })).toHaveCount(1);
});

test("a workspace can choose the program only once it is trusted", async ({ editor, page }) => {
  const marker = join(editor.folder, "has-run");
  await editor.start({
    "depot.yaml": listener,
    "other-program": `#!/bin/sh\ntouch '${marker}'\n`,
    ".vscode/settings.json": JSON.stringify({ "xmcplint.path": join(editor.folder, "other-program") }),
  });
  await expect(editor.problems.filter({ hasText: "unsupported-type" })).toBeVisible();
  expect(existsSync(marker)).toBe(false);

  const trust = page.locator(".workspace-trust-editor").getByRole("button", { name: "Trust", exact: true });
  const restrictedMode = page.locator('[id="status.workspaceTrust"]');
  await repeatUntilVisible(trust, () => restrictedMode.click(briefly));
  await retry(async () => {
    if (await restrictedMode.isVisible()) {
      await trust.click(briefly);
    }
    await expect.poll(() => existsSync(marker), briefly).toBe(true);
  });
});
