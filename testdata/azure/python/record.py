"""Prints the bindings that azure-functions makes for the app here, in the shape of an /admin/functions reply.

Usage, where that package is installed: python -B record.py > app.json
"""
import json
import pathlib
import sys

sys.path.insert(0, str(pathlib.Path(__file__).parent / "app"))
from function_app import app

functions = [
    {"name": f.get_function_name(), "config": {"bindings": [json.loads(b) for b in f.get_raw_bindings()]}}
    for f in app.get_functions()
]
print("[\n" + ",\n".join(json.dumps(f) for f in functions) + "\n]")
