from enum import Enum

ID = "id"


class Tool(str, Enum):
    FIND = "find_invoices"
