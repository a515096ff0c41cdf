import { app } from "@azure/functions";

app.mcpTool("retired", { toolName: "retired", description: "Nothing imports this.", toolProperties: [], handler: () => "" });
