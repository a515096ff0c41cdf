# Runs the generated programs that it reads as a JSON list, and prints what each one reports, or null if it fails.
import contextlib, io, json, sys, warnings


class Library:
    yes, no = True, False

    def __init__(self):
        self.reports, self.kept, self.flag, self.steps = {}, [], False, 0

    def report(self, number, *values):
        self.reports[number] = [json.dumps(v, default=lambda _: "an object") for v in values]

    def change(self, value):
        if callable(value):
            value()
        elif isinstance(value, list):
            value.insert(0, "changed")
        elif isinstance(value, dict):
            for item in list(value.values()):
                self.change(item)
            value["k"] = "changed"

    def trace(self, frame, *_):
        if frame.f_code.co_filename != "<string>":
            return None
        self.steps += 1
        if self.steps > 5000:  # a list may grow in its own loop
            raise SystemExit()
        return self.trace

    def keep(self, value): self.kept.append(value)
    def call(self, function): function()
    def items(self): return ["i1", "i2"]
    def opened(self): return contextlib.nullcontext("opened")
    def fail(self): raise KeyError()

    def run(self):
        kept, self.kept = self.kept, []
        for value in kept:
            self.change(value)

    def once(self):
        self.flag, was = True, self.flag
        return not was


with contextlib.suppress(ImportError, ValueError, OSError):  # a string may double in a loop
    import resource
    resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))
warnings.simplefilter("ignore")
results = []
for program in json.load(sys.stdin):
    lib = Library()
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            sys.settrace(lib.trace)
            exec(program, {"lib": lib, "__name__": "app"})
        results.append(lib.reports)
    except BaseException:
        results.append(None)
    sys.settrace(None)
print(json.dumps(results))
