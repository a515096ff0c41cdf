const { app } = require("@azure/functions");
const { z } = require("zod");

const handler = () => "";
const site = z.string().min(1).describe("The site.");
app.mcpTool("count", {
  toolName: "count",
  description: "Counts crates.",
  toolProperties: z.object({ site, other: site.optional(), size: z.number().int(), kind: z.enum(["a", "b"]), day: z.date() }),
  handler,
});
app.mcpTool("find", {
  toolName: "find",
  description: "Finds crates.",
  toolProperties: { tags: z.array(z.string()), full: z.boolean({ description: "Only full ones." }), top: z.number().default(1) },
  handler,
});
app.mcpTool("ping", { toolName: "ping", description: "Answers.", handler });
