"""Spark's and Arrow's values in the JSON form that Bergy's results have."""

import datetime
import decimal
import math
import uuid

SPECIAL_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def parts_of(kind):
    """The types inside a list, map or struct type of either library."""
    if hasattr(kind, "keyType"):
        return "map", [kind.keyType, kind.valueType]
    if hasattr(kind, "key_type"):
        return "map", [kind.key_type, kind.item_type]
    if hasattr(kind, "elementType"):
        return "list", kind.elementType
    if hasattr(kind, "value_type"):
        return "list", kind.value_type
    return "struct", [(field.name, field.dataType if hasattr(field, "dataType") else field.type) for field in kind]


def encode_nested(value, kind):
    shape, parts = parts_of(kind)
    if shape == "list":
        return [encode(element, parts) for element in value]
    if shape == "map":
        return [[encode(key, parts[0]), encode(item, parts[1])] for key, item in dict(value).items()]
    return {name: encode(value[name], field_type) for name, field_type in parts}


def encode(value, kind):
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, int):
        return str(value) if str(kind) in ("LongType()", "int64") else value
    if isinstance(value, float):
        return value if math.isfinite(value) else SPECIAL_FLOATS[str(value)]
    if isinstance(value, decimal.Decimal):
        return format(value, f".{kind.scale}f")
    if isinstance(value, (datetime.datetime, datetime.time)):
        # Spark gives an instant in the process's zone, which is UTC, without naming it.
        return value.isoformat(timespec="microseconds") + ("+00:00" if str(kind) == "TimestampType()" else "")
    if isinstance(value, (datetime.date, uuid.UUID)):
        return str(value)
    if isinstance(value, (bytes, bytearray)):
        return value.hex()
    return encode_nested(value, kind)
