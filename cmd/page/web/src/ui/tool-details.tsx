// The arguments and the JSON schema of a tool that is open.
import { useEffect, useState } from "preact/hooks";
import { downloadText } from "../browser";
import { call } from "../linter/client";
import type { Argument, Tool, ToolInput } from "../linter/protocol";
import { errorText } from "../words";
import { Button } from "./button";

// Laying out a longer schema would freeze the page.
const maxSchemaLength = 500_000;

function ArgumentRow({ argument }: { argument: Argument }) {
  return (
    <li style={{ marginLeft: `${argument.depth}em` }}>
      <code>{argument.name}</code>
      {argument.required && <span class="required"> required</span>}
      <span class="muted"> {[argument.type, ...argument.limits].join(", ")}</span>
      {argument.description !== "" && <p class="description">{argument.description}</p>}
    </li>
  );
}

function Schema({ tool, schema }: { tool: Tool; schema: string }) {
  if (schema.length > maxSchemaLength) {
    return (
      <p>
        It is too long to show here.{" "}
        <Button class="link" onClick={() => downloadText(`${tool.name}.json`, schema)}>Download the schema</Button>
      </p>
    );
  }
  return <pre class="schema" tabIndex={0}>{schema}</pre>;
}

export function ToolDetails({ tool }: { tool: Tool }) {
  const [input, setInput] = useState<ToolInput | Error | null>(null);
  // The linter answers in order, so the last answer is for the last tool.
  useEffect(() => void call("toolInput", tool.key).then(setInput, setInput), [tool]);
  if (input === null || input instanceof Error) {
    return <p class="muted">{input ? errorText(input) : "Loading…"}</p>;
  }
  if (input.schema === "") {
    return <p class="muted">Its input can't be shown. The findings say why.</p>;
  }
  return (
    <>
      <h3>Arguments</h3>
      <ul class="arguments">
        {input.arguments.map((argument, index) => <ArgumentRow key={index} argument={argument} />)}
      </ul>
      {input.arguments.length === 0 && <p class="muted">It has no arguments.</p>}
      {input.mayHaveMore && (
        <p class="muted">This list ends after {input.arguments.length} arguments. The JSON schema has all of them.</p>
      )}
      <h3>JSON schema</h3>
      <Schema tool={tool} schema={input.schema} />
    </>
  );
}
