import json, logging
import textwrap
from dataclasses import asdict

import azure.functions as func
import shared.names as names
from shared.properties import *
from tools import crates
from tools.sites import register

app = func.FunctionApp(http_auth_level=func.AuthLevel.FUNCTION)
TRIGGER: str = "mcpToolTrigger"
NAME = "invoice"; UNIT = \
    "rows"

properties = [Property(names.ID, "string", "The number.", required=True), Property("year", kind="integer")]
properties = properties + [Property(name, "boolean") for name in ("paid", "late")]
logging.info("%s", properties)
encoded = json.dumps([p.to_dict() for p in properties], indent=2)
properties.append(Property("added_too_late"))


@app.function_name(name="GetInvoice")
@app.generic_trigger(
    arg_name="context", type=TRIGGER, toolName=f"get_{NAME}",  # a comment with "quotes" and a (
    description=("Reads one " 'invoice: \u00e9\x41\101\d ' r"\n" f"{{{UNIT}}}"),
    toolProperties=encoded,
)
async def get_invoice(context) -> str:
    """Not the description. @app.mcp_tool()"""
    return f"{context!r:>{10}} {json.dumps({'a': '}'})}"


@app.generic_trigger("context", "mcpToolTrigger", tool_name=names.Tool.FIND.value, description=textwrap.dedent("""\
    Finds invoices.
      Indented.
    """).strip(), tool_properties=Properties(Property("state"), *[]).to_json())
def find_invoices(context): return ""


def add_note(context):
    return ""


options = {"type": "mcpToolTrigger", "toolName": "add_note"}
options["toolProperties"] = json.dumps([asdict(Field("text")), Field("tags", isArray=True).__dict__, {**Field("by").__dict__, "isRequired": False}])
app.generic_trigger(arg_name="context", **options)(add_note)

# @app.generic_trigger(arg_name="context", type="mcpToolTrigger", toolName="commented")
if __name__ == "__main__":
    @app.generic_trigger(arg_name="context", type="mcpToolTrigger", toolName="only_as_script")
    def only_as_script(context): pass

try:
    app.register_functions(crates.blueprint)
except ImportError as error:
    logging.error(error)
register(app)
