import * as azure from "@azure/functions";
import { Field } from "../shared/names";

const periods = [
  { name: "monthly", fields: [Field.Year, "month"] },
  { name: "yearly", fields: [Field.Year], isDefault: true },
];

const property = (propertyName: string, isRequired = true) => ({ propertyName, propertyType: "integer", isRequired });

export default function register(prefix: string): void {
  for (const { name, fields, isDefault } of periods) {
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

export const registerArchive = (name: string) => {
  [{ verb: "open", text: "Opens" }, { verb: "close", text: "Closes" }].forEach(({ verb, text }) =>
    azure.app.mcpTool(verb, { toolName: verb + "_" + name, description: `${text} it.`, toolProperties: {}, handler: () => "" }));
};
