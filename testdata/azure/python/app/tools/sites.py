THING = "crate"
VERBS = ["open", "close"]
TEXTS = {"open": "Opens a site.", "close": "Closes a site."}


def register(app):
    for verb in VERBS:
        @app.function_name(name=verb + "Site")
        @app.generic_trigger(arg_name="context", type="mcpToolTrigger", toolName=f"{verb}_site", description=TEXTS[verb],
                             toolProperties='[{"propertyName": "site", "propertyType": "string", "isRequired": true}]')
        def handler(context):
            return ""
