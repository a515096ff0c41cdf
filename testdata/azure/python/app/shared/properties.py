import json
from dataclasses import dataclass


class Property:
    DEFAULT = "No description."

    def __init__(self, name, kind="string", description=None, *, required=False):
        self.name = name
        self.kind = kind
        self.description = description or self.DEFAULT
        self.required = required

    def to_dict(self) -> dict[str, object]:
        result = {"propertyName": self.name, "propertyType": self.kind, "description": self.description}
        if self.required is not None and self.required:
            result["isRequired"] = True
        return result


class Properties:
    def __init__(self, *properties: Property):
        self.properties = list(properties)

    def to_json(self):
        result = []
        for p in self.properties:
            result.append(p.to_dict())
        return json.dumps(result)


@dataclass(frozen=True)
class Field:
    propertyName: str
    propertyType: str = "string"
    isRequired: bool = True
    isArray: bool = False
