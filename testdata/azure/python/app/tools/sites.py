THING = "crate"
VERBS = {"open": "Opens a site.", "close": "Closes a site."}


def register(app):
    for verb, text in VERBS.items():
        @app.function_name(name=verb + "Site")
        @app.generic_trigger(arg_name="context", type="mcpToolTrigger", toolName=f"{verb}_site", description=text,
                             toolProperties='[{"propertyName": "site", "propertyType": "string", "isRequired": true}]')
        def handler(context):
            return ""
