// Starts xmcplint's language server. The rules, fixes, lenses and rule pages all come from there.
import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { askForHandler, chooseOperations } from "./enable";

// These go by name, since other extensions give OpenAPI files languages of their own. The server decides which matter.
const documentSelector = [
  "**/*.{yaml,yml,json}",
  "**/*.{py,cs,java,js,mjs,cjs,ts,mts,cts,csproj}",
  "**/{requirements.txt,pom.xml,functions.metadata}",
].map((pattern) => ({ scheme: "file", pattern }));

let client: LanguageClient | undefined;
let lastRestart = Promise.resolve();

export async function activate(context: ExtensionContext): Promise<void> {
  const outputChannel = window.createOutputChannel("xmcplint", { log: true });
  const restart = () => {
    lastRestart = lastRestart.then(async () => {
      await stop();
      client = new LanguageClient("xmcplint", server(context), {
        documentSelector,
        outputChannel,
        initializationOptions: { asksForHandler: true },
        middleware: {
          executeCommand: askForHandler,
          provideCodeLenses: (document, token, next) => (settings().get("codeLens") ? next(document, token) : []),
        },
      });
      // The client has shown the error, and a later restart must still run.
      await client.start().catch(() => undefined);
    });
    return lastRestart;
  };
  context.subscriptions.push(
    outputChannel,
    commands.registerCommand("xmcplint.restart", restart),
    commands.registerCommand("xmcplint.chooseOperations", chooseOperations),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("xmcplint") && restart()),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await lastRestart;
  await stop();
}

async function stop(): Promise<void> {
  // This fails if the server never started, or had to be killed. Either way it is gone.
  await client?.dispose().catch(() => undefined);
}

function settings() {
  return workspace.getConfiguration("xmcplint");
}

function server(context: ExtensionContext) {
  const bundled = context.asAbsolutePath(process.platform === "win32" ? "xmcplint.exe" : "xmcplint");
  // package.json restricts this setting, so VS Code leaves out the value of an untrusted workspace.
  const chosen = settings().get<string>("path", "");
  // Windows looks for a program in the working folder first, so that must not be the workspace.
  return { command: chosen || bundled, args: ["lsp"], options: { cwd: context.extensionPath } };
}
