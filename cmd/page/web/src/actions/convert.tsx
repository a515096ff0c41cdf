import { replaceText } from "../editor/editor";
import { call } from "../linter/client";
import { say } from "../state/status";
import { confirm } from "../ui/dialog";
import { count } from "../words";
import { ask } from "./ask";

/** Converts Swagger 2, after the user has seen what that changes. */
export async function convertDocument(): Promise<void> {
  const converted = await ask("Converting…", (listener) => call("convert", listener));
  const content = (
    <>
      <p>The whole document is written again, so its comments and layout are lost. Undo takes the conversion back.</p>
      {converted.groups.map(({ title, steps }) => (
        <section key={title}>
          <h3>{title} <span class="count">{count(steps.length, "change")}</span></h3>
          <ul class="rows">
            {steps.map(({ line, message }, index) => (
              <li key={index}>
                <span class="muted">Line {line}:</span> {message}
              </li>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
  if (await confirm({ title: "Convert to OpenAPI 3?", content, action: "Convert" })) {
    replaceText(converted.text);
    say("Converted to OpenAPI 3.");
  }
}
