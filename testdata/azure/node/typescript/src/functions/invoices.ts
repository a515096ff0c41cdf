import { app as functions, arg, type InvocationContext, trigger } from "@azure/functions";
import { Field, LIMITS, PREFIX, Texts, unit } from "../shared";

const quotes = /["'`{(]/g, half = (n: number) => n! / 2;
const cache = new Map<string, Array<number>>();
const paging = { limit: arg.integer().describe(`At most ${LIMITS.max} ${unit}.`).optional() };

functions.mcpTool("getInvoice", {
  toolName: `get_${PREFIX}`,
  description: 'Reads one invoice. It\'s \u00e9\x41\u{1F600}, \
on one line.',
  toolProperties: {
    [Field.Id]: arg.string().describe("The invoice's number."),
    "line-fields": arg.string().asArray().optional(),
    amount: arg.double(), due: arg.datetime(), count: arg.long(), extra: arg.object(),
    ...paging,
  },
  handler,
});

functions.mcpTool("findInvoices", {
  toolName: "find_invoices",
  description: Texts.FIND,
  toolProperties: [
    { propertyName: "paid", propertyType: "bool", description: "Only paid ones.", required: true },
    { propertyName: "state", propertyType: "string", enumValues: ["open", "paid"], isRequired: undefined },
  ] satisfies object[],
  async handler(_: unknown, context: InvocationContext): Promise<{ text: string }> {
    return { text: `${[1].map((n) => { return `${n}}`; })}` };
  },
});

// A helper is changed in place, so both arguments are optional.
const note = arg.string();
const notes = { first: note, second: note.optional() };
functions.mcpTool("addNotes", { toolName: "add_notes", description: ["Adds", "notes."].join(" "), toolProperties: notes, handler });

functions.generic("ping", { trigger: trigger.mcpTool({ toolName: "ping", description: "Answers.", toolProperties: [] }), handler });
functions.generic("echo", {
  trigger: trigger.generic({
    type: "mcpToolTrigger",
    toolName: "echo",
    toolProperties: JSON.stringify([{ propertyName: "text", propertyType: "string", isRequired: true }]),
  }),
  handler,
});
functions.http("health", { handler });

/* functions.mcpTool("commented", { toolName: "commented", toolProperties: [], handler }); */
const withDrafts = false;
if (withDrafts) functions.mcpTool("drafts", { toolName: "drafts", toolProperties: [], handler });

async function handler(): Promise<string> {
  return "functions.mcpTool('inString', {})".replace(quotes, "");
}
