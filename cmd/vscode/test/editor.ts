// Runs the built extension in code-server, a VS Code for the browser, and gives the tests a way to use it.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

const settings = {
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "workbench.enableExperiments": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  // What follows would take the focus or save a file while a test is typing.
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "files.autoSave": "off",
  "editor.quickSuggestions": { other: "off", comments: "off", strings: "off" },
  "editor.suggestOnTriggerCharacters": false,
  "editor.stickyScroll.enabled": false,
};

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) {
    throw new Error(`${variable} is not set; run make vsix-test`);
  }
  return value;
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

/** Installs the extension for a new user, and serves on a free port of the loopback address. */
async function serve(home: string, use: (address: string) => Promise<void>): Promise<void> {
  const prefix = required("CODE_SERVER");
  const command = [
    join(prefix, "bin/node"),
    join(prefix, "share/code-server/out/node/entry.js"),
    `--config=${join(home, "config.yaml")}`,
    `--user-data-dir=${join(home, "data")}`,
    `--extensions-dir=${join(home, "extensions")}`,
  ];
  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}" };
  write(
    join(home, "config.yaml"),
    "bind-addr: 127.0.0.1:0\nauth: none\ndisable-telemetry: true\ndisable-update-check: true\ndisable-proxy: true\n",
  );
  write(join(home, "data/User/settings.json"), JSON.stringify(settings));
  execFileSync("nice", [...command, "--install-extension", required("VSIX")], { env });

  // It has a process group of its own, so that its extension hosts and language servers end with it.
  const server = spawn("nice", command, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(server, "exit");
  try {
    let log = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (chunk: Buffer) => (log += chunk.toString()));
    }
    const listening = /listening on (http:\/\/127\.0\.0\.1:\d+)\//;
    await expect.poll(() => log).toMatch(listening);
    await use(listening.exec(log)?.[1] ?? "");
  } finally {
    if (server.pid !== undefined && server.exitCode === null) {
      process.kill(-server.pid, "SIGKILL");
    }
    await exited;
  }
}

/** Editor is one window, with a folder that the user has not trusted. */
export class Editor {
  readonly lenses: Locator;
  readonly problems: Locator;
  readonly text: Locator;

  constructor(
    readonly page: Page,
    private readonly address: string,
    readonly folder: string,
  ) {
    this.lenses = page.locator(".codelens-decoration").filter({ visible: true });
    this.problems = page.locator(".markers-panel .monaco-list-row", { has: page.locator(".marker-message") });
    this.text = page.locator(".editor-instance .view-lines");
  }

  /** Writes the files, and opens the folder with the first of them and the Problems panel. */
  async start(files: Record<string, string>): Promise<void> {
    for (const [name, text] of Object.entries(files)) {
      write(join(this.folder, name), text);
    }
    const first = `vscode-remote://${new URL(this.address).host}${join(this.folder, Object.keys(files)[0] ?? "")}`;
    const query = new URLSearchParams({ folder: this.folder, payload: JSON.stringify([["openFile", first]]) });
    await this.page.goto(`${this.address}/?${query.toString()}`);
    await expect(this.text).toBeVisible();
    const counts = this.page.locator('[id="status.problems"]');
    await repeatUntilVisible(this.page.locator(".markers-panel"), () => counts.click(briefly));
  }

  /** Replaces the folder's settings. */
  configure(folderSettings: object): void {
    write(join(this.folder, ".vscode/settings.json"), JSON.stringify(folderSettings));
  }

  /** Opens a file at the top of the folder. */
  async open(name: string): Promise<void> {
    const entry = this.page.locator(".explorer-folders-view").getByRole("treeitem", { name });
    const opened = this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
    await repeatUntilVisible(opened, () => entry.dblclick(briefly));
  }

  /** Ignores the order, since that of the elements need not be that of the lines. */
  async expectLenses(...titles: string[]): Promise<void> {
    await expect.poll(async () => (await this.lenses.allTextContents()).sort()).toEqual(titles.sort());
  }

  line(text: string): Locator {
    return this.text.locator(".view-line", { hasText: text });
  }

  /** Puts the cursor at the end of a line. */
  async goTo(text: string): Promise<void> {
    await retry(async () => {
      await this.line(text).click({ position: { x: 800, y: 5 }, ...briefly });
      await expect(this.page.locator(".editor-instance .monaco-editor.focused")).toBeVisible(briefly);
    });
  }

  saved(name: string): string {
    return readFileSync(join(this.folder, name), "utf8");
  }
}

/** The limit for one attempt of retry. */
export const briefly = { timeout: 5_000 };

/** Repeats steps that VS Code may drop while it is still laying out or updating. They must be safe to repeat. */
export async function retry(steps: () => Promise<void>): Promise<void> {
  await expect(steps).toPass({ timeout: 120_000 });
}

/** Like retry, but does not repeat the steps if their outcome has only come late. */
export async function repeatUntilVisible(outcome: Locator, steps: () => Promise<void>): Promise<void> {
  await retry(async () => {
    if (!(await outcome.isVisible())) {
      await steps();
    }
    await expect(outcome).toBeVisible(briefly);
  });
}

export const test = base.extend<{ editor: Editor }>({
  editor: async ({ page }, use) => {
    const home = mkdtempSync(join(tmpdir(), "xmcplint-vscode-"));
    try {
      await serve(home, async (address) => {
        // All of it must work offline.
        const isElsewhere = (url: URL) => url.protocol.startsWith("http") && url.origin !== address;
        await page.route(isElsewhere, (route) => route.abort());
        await use(new Editor(page, address, join(home, "project")));
      });
    } finally {
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    }
  },
});
