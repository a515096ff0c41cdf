// The indentation of a new line. It reads only the line before, so it also works in a document with mistakes.
import { indentService, indentUnit } from "@codemirror/language";
import { countColumn, type Extension } from "@codemirror/state";

const opensBlock = /(:(\s+[|>][+-]?)?|[{[])(\s+#.*)?\s*$/;
const beforeKey = /^\s*(- +(?=.*:(\s|$)))?/;

export const indentation: Extension = [
  indentUnit.compute(["doc"], ({ doc }) => {
    const first = /^[ \t]+(?=[^\s#])/m.exec(doc.sliceString(0, 2000))?.[0];
    const isTabbedJSON = first === "\t" && doc.sliceString(0, 1) === "{";
    return first === "    " || isTabbedJSON ? first : "  ";
  }),
  indentService.of((context, position) => {
    const before = context.lineAt(position, -1).text;
    const column = countColumn(beforeKey.exec(before)?.[0] ?? "", context.state.tabSize);
    const isClosedAtOnce = /^\s*[}\]]/.test(context.textAfterPos(position));
    const isComment = before.trimStart().startsWith("#");
    return opensBlock.test(before) && !isComment && !isClosedAtOnce ? column + context.unit : column;
  }),
];
