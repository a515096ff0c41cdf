// Asks what to enable, and with which handler. The protocol has no way for a server to ask for either.
import { commands, window } from "vscode";
import type { ExecuteCommandSignature } from "vscode-languageclient/node";

const enableCommand = "xmcplint.enable";

/** One argument of the server's command. */
interface Offer {
  operation: string;
  listener?: string;
  summary?: string;
  needsHandler?: boolean;
  isEnabled?: boolean;
}

export async function chooseOperations(): Promise<void> {
  const uri = window.activeTextEditor?.document.uri.toString() ?? "";
  // The server says why, if it has no list.
  const offers = await commands.executeCommand<Offer[] | null>("xmcplint.listOperations", { uri });
  if (offers?.length === 0) {
    void window.showInformationMessage("This document has no operation that is not a tool yet.");
  } else if (offers) {
    const items = offers.map((offer) => ({ label: offer.operation, description: offer.summary, detail: offer.listener, offer }));
    const chosen = await window.showQuickPick(items, {
      title: "Choose the operations to enable as MCP tools",
      canPickMany: true,
      matchOnDescription: true,
      ignoreFocusOut: true,
    });
    if (chosen?.length) {
      await commands.executeCommand(enableCommand, ...chosen.map(({ offer }) => offer));
    }
  }
}

export async function askForHandler(command: string, args: unknown[], next: ExecuteCommandSignature): Promise<unknown> {
  const offers = command === enableCommand ? (args as Offer[]) : [];
  const first = offers.find(({ needsHandler }) => needsHandler);
  if (!first) {
    return next(command, args);
  }
  const subject = offers.length > 1 ? `${offers.length} operations` : first.operation;
  const handler = await window.showInputBox({
    title: first.isEnabled ? `Add a handler to ${subject}` : `Enable ${subject}`,
    prompt: "Type the name of the handler that runs the workflow, or leave it empty to add it later.",
    ignoreFocusOut: true,
  });
  return handler === undefined ? undefined : next(command, offers.map((offer) => ({ ...offer, handler: handler.trim() })));
}
