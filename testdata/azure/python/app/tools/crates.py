from azure.functions import Blueprint

from shared.properties import Properties, Property
from . import sites

blueprint = Blueprint()
unused = Blueprint()


@blueprint.generic_trigger(arg_name="context", type="mcpToolTrigger", toolName="weigh_" + sites.THING,
                           toolProperties=Properties(Property("weight", "number")).to_json())
def weigh(context):
    return ""


@unused.generic_trigger(arg_name="context", type="mcpToolTrigger", toolName="never_registered")
def never_registered(context):
    return ""
