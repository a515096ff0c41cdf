import os

import azure.functions as func

app = func.FunctionApp()

if os.environ.get("COUNTING"):

    @app.mcp_tool()
    def count() -> str:
        """Counts the crates."""


try:
    import labels

    @app.mcp_tool()
    def label() -> str:
        """Prints a label."""

except ImportError:
    pass
