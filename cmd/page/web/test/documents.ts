/** Its one tool is dropped for the type "bool". */
export const faulty = `openapi: 3.0.3
paths:
  /crates:
    post:
      x-mcp-enabled: true
      x-mcp-name: add_crate
      x-mcp-description: Fügt eine Kiste hinzu.
      x-operation-handler: {name: DepotHandler}
      parameters: [{name: sealed, in: query, description: Whether it is sealed, schema: {type: bool}}]
      responses: {"200": {description: OK}}
`;

export const clean = faulty.replace("bool", "boolean");

/** Has a tool for each type, with an argument of that type. */
export function withTypes(types: string[]): string {
  const paths = types.map((type, n) => `  /crates/${n}:
    get:
      x-mcp-enabled: true
      x-mcp-name: read_crate_${n}
      x-mcp-description: Reads the label of crate ${n}.
      x-operation-handler: {name: DepotHandler}
      parameters: [{name: sealed, in: query, schema: {type: ${type}}}]
      responses: {"200": {description: OK}}
`);
  return `openapi: 3.0.3\npaths:\n${paths.join("")}`;
}
