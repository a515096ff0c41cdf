// Starts xmcplint's language server. The rules, fixes, lenses and rule pages all come from there.
import { commands, window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient, type ExecuteCommandSignature } from "vscode-languageclient/node";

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

/** The argument of the server's command xmcplint.enable. */
interface EnableArgument {
  operation: string;
  needsHandler?: boolean;
  handler?: string;
}

/** The protocol has no way for a server to ask for text. */
async function askForHandler(command: string, args: unknown[], next: ExecuteCommandSignature): Promise<unknown> {
  const argument = args[0] as EnableArgument | undefined;
  if (command !== "xmcplint.enable" || !argument?.needsHandler) {
    return next(command, args);
  }
  const handler = await window.showInputBox({
    title: `Enable ${argument.operation}`,
    prompt: "Type the name of the handler that runs the workflow, or leave it empty to add it later.",
    ignoreFocusOut: true,
  });
  return handler === undefined ? undefined : next(command, [{ ...argument, handler: handler.trim() }]);
}
