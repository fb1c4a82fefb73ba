"""Answers each line of JSON on its input, `[name, arguments]`, with the result of that work and its time."""

import datetime
import json
import os
import shutil
import sys
import tempfile
import time
from decimal import Decimal
from importlib.metadata import version

import pyarrow as pa
import pyarrow.compute as pc
from pyiceberg import manifest
from pyiceberg.table import StaticTable

import engines
import tables

scratch = tempfile.mkdtemp(prefix="bergy-bench-")
held = {}


def open_table(name):
    return StaticTable.from_metadata(str(engines.metadata_file(name)))


def prepare(names):
    for name in names:
        tables.write(name)
    return {name: str(engines.metadata_file(name).relative_to(engines.TABLES)) for name in names}


def plan(where, warm):
    if not warm:
        manifest.clear_manifest_cache()
        held["planned"] = open_table("many_files")
    return [[len(list(held["planned"].scan(where).plan_files()))]]


def q6(table):
    where = "l_shipdate >= '1994-01-01' and l_shipdate < '1995-01-01' and l_discount >= 0.05 and l_discount <= 0.07"
    rows = open_table(table).scan(f"{where} and l_quantity < 24.00", ("l_extendedprice", "l_discount")).to_arrow()
    return [[pc.sum(pc.multiply(rows["l_extendedprice"], rows["l_discount"])).as_py()]]


def q1(table):
    """In doubles, since the products need more than the 38 digits of pyarrow's decimals."""
    keys, numbers = ["l_returnflag", "l_linestatus"], ["l_quantity", "l_extendedprice", "l_discount", "l_tax"]
    rows = open_table(table).scan("l_shipdate <= '1998-09-02'", (*keys, *numbers)).to_arrow()
    quantity, price, discount, tax = (rows[name].cast(pa.float64()) for name in numbers)
    net = pc.multiply(price, pc.subtract(1, discount))
    columns = {"q": quantity, "p": price, "d": discount, "n": net, "c": pc.multiply(net, pc.add(1, tax))}
    wanted = [*((name, "sum") for name in "qpnc"), *((name, "mean") for name in "qpd"), ("q", "count")]
    groups = pa.table({**{key: rows[key] for key in keys}, **columns}).group_by(keys).aggregate(wanted)
    return [list(row.values()) for row in groups.sort_by([(key, "ascending") for key in keys]).to_pylist()]


def new_target():
    folder = tempfile.mkdtemp(dir=scratch)
    table = engines.sql_catalog(folder).create_table("db.t", open_table("million").schema())
    with table.update_spec() as spec:
        spec.add_identity("part")
    held["target"] = table


def write():
    held["target"].append(open_table("million").scan().to_arrow())


def written():
    summary = held["target"].current_snapshot().summary
    return [[summary["total-records"], summary["changed-partition-count"]]]


def copy_history():
    """New files go to a scratch folder, and none is deleted."""
    folder = tempfile.mkdtemp(dir=scratch)
    catalog = engines.sql_catalog(folder)
    metadata = json.loads(engines.metadata_file("many_snapshots").read_text())
    del metadata["properties"]["write.metadata.delete-after-commit.enabled"]
    with open(f"{folder}/00000-copy.metadata.json", "w") as copy:
        json.dump({**metadata, "location": f"file://{folder}"}, copy)
    held["target"] = catalog.register_table("db.t", f"file://{copy.name}")


def commit():
    held["target"].append(pa.table([pa.array([1], pa.int32()), ["note"]], names=["id", "note"]))


def spark(text):
    frame = engines.spark().sql(text)
    return [list(row) for row in frame.collect()] if frame.columns else []


WORK = {
    **{work.__name__: work for work in (prepare, plan, q6, q1, new_target, write, written, copy_history, commit, spark)},
    "duckdb": lambda text, names: engines.duckdb(*names).sql(text).fetchall(),
    "versions": lambda: {name: version(name) for name in ("pyiceberg", "pyarrow", "duckdb", "pyspark", "tpchgen-cli")},
}


def plain(value):
    if isinstance(value, (Decimal, datetime.date)):
        return str(value)
    raise TypeError(f"No JSON for {value!r}")


# Libraries print too, so the replies get the output to themselves.
replies = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)
for line in sys.stdin:
    name, arguments = json.loads(line)
    start = time.perf_counter()
    rows = WORK[name](*arguments)
    print(json.dumps({"rows": rows, "ms": 1000 * (time.perf_counter() - start)}, default=plain), file=replies, flush=True)
shutil.rmtree(scratch)
