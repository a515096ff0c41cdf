// Runs the generated programs that it reads as a JSON list, and prints what each one reports, or null if it fails.
function run(program) {
  const reports = {};
  let kept = [], asked = false;
  const lib = {
    yes: true,
    no: false,
    report(number, ...values) { reports[number] = values.map((value) => JSON.stringify(value) ?? "null"); },
    change(value) {
      if (typeof value === "function") value();
      else if (Array.isArray(value)) value.unshift("changed");
      else if (typeof value === "object") { Object.values(value).forEach(lib.change); value.k = "changed"; }
    },
    keep(value) { kept.push(value); },
    run() { kept.splice(0).forEach(lib.change); },
    Box: function (value) { lib.change(value); },
    items: () => ["i1", "i2"],
    once: () => !asked && (asked = true),
    fail() { throw new Error(); },
  };
  try {
    globalThis.start = () => new Function("lib", program)(lib);
    require("vm").runInThisContext("start()", { timeout: 1000 });
    return reports;
  } catch {
    return null;
  }
}
const programs = JSON.parse(require("fs").readFileSync(0, "utf8"));
process.stdout.write(JSON.stringify(programs.map(run)), () => process.exit());
