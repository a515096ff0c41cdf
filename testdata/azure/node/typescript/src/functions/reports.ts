import * as azure from "@azure/functions";
import { Field } from "../shared/names";

const periods = [
  { name: "monthly", fields: [Field.Year, "month"] },
  { name: "yearly", fields: [Field.Year], isDefault: true },
];

const property = (propertyName: string, isRequired = true) => ({ propertyName, propertyType: "integer", isRequired });

export default function register(prefix: string): void {
  for (const { name, fields, isDefault = false } of periods) {
    const toolProperties = fields.map((field) => property(field));
    if (!isDefault) {
      toolProperties.push(property("week", false));
    }
    azure.app.mcpTool(name, {
      toolName: `${prefix}_${name}`,
      description: isDefault ? "The usual report." : "Another report.",
      toolProperties,
      handler: async () => "",
    });
  }
}

export class Archive {
  private name: string;
  constructor(name: string) { this.name = name; }
  register() {
    Object.entries({ open: "Opens", close: "Closes" }).forEach(([verb, text]) =>
      azure.app.mcpTool(verb, { toolName: verb + "_" + this.name, description: `${text} it.`, toolProperties: {}, handler: () => "" }));
  }
}
