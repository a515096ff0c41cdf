// Prints the bindings that @azure/functions registers for one of the apps here, in the shape of an /admin/functions reply.
// Usage, in a folder where esbuild and the app's dependencies are installed: node record.cjs APP/ENTRY > APP.json
const Module = require("module");
const path = require("path");
const installed = Module.createRequire(path.join(process.cwd(), "index.js"));

const functions = [];
const core = {
  registerFunction({ name, bindings }) {
    functions.push({ name, config: { bindings: Object.entries(bindings).map(([name, binding]) => ({ name, ...binding })) } });
  },
  setProgrammingModel() {},
  registerHook() {},
};
// Only a running host has this module.
const load = Module._load;
Module._load = (name, ...rest) => (name === "@azure/functions-core" ? core : load(name, ...rest));

const options = { entryPoints: [process.argv[2]], bundle: true, packages: "external", platform: "node", write: false };
const code = installed("esbuild").buildSync(options).outputFiles[0].text.replace(/^#!.*/, "");
new Function("require", "module", code)(installed, {});
console.log("[\n" + functions.map((f) => JSON.stringify(f)).join(",\n") + "\n]");
