"""Spark and PyIceberg behind one loopback port. Usage: server.py JARS_FOLDER ROOT_FOLDER

Prints its URL once it is ready, and runs until its input closes. `POST /name` calls the handler of that name with the
JSON body as its arguments.
"""

import json
import logging
import os
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from pyiceberg.expressions import EqualTo
from pyiceberg.table import StaticTable
from pyiceberg.types import BinaryType, FixedType
from pyspark.sql import SparkSession

from values import encode

JARS, ROOT = sys.argv[1:]

SETTINGS = {
    "spark.master": "local[1]",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
    "spark.driver.memory": "2g",
    "spark.driver.extraClassPath": f"{JARS}/*",
    "spark.local.dir": f"{ROOT}/scratch",
    "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
    "spark.sql.defaultCatalog": "test",
    "spark.sql.session.timeZone": "UTC",
    # The statements are many and tiny, so whatever prepares for large ones is a loss.
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms1g -XX:ReservedCodeCacheSize=400m",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.ui.retainedExecutions": "1",
    "spark.buffer.pageSize": "1m",
    "spark.broadcast.compress": "false",
    "spark.shuffle.compress": "false",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
}
# `test` is Spark's own warehouse. Through `bergy` it reads the tables that Bergy keeps apart.
for catalog in ("test", "bergy"):
    prefix = f"spark.sql.catalog.{catalog}"
    SETTINGS[prefix] = "org.apache.iceberg.spark.SparkCatalog"
    SETTINGS[f"{prefix}.type"] = "hadoop"
    SETTINGS[f"{prefix}.cache-enabled"] = "false"
    SETTINGS[f"{prefix}.warehouse"] = f"file:{ROOT}/{catalog}"

logging.disable(logging.CRITICAL)
spark = SparkSession.builder.config(map=SETTINGS).getOrCreate()
sessions = {}


def sql(session, text):
    if session not in sessions:
        sessions[session] = spark.newSession()
    frame = sessions[session].sql(text)
    fields = frame.schema.fields
    rows = frame.collect() if fields else []
    return [[encode(value, field.dataType) for value, field in zip(row, fields)] for row in rows]


def columns(text):
    return [f"{field.name} {field.dataType.simpleString()}" for field in spark.sql(text).schema.fields]


def pyiceberg(metadata_file, where):
    table = StaticTable.from_metadata(metadata_file)
    scan = table.scan()
    for name, value in where.items():
        is_bytes = isinstance(table.schema().find_type(name), (BinaryType, FixedType))
        scan = scan.filter(EqualTo(name, bytes.fromhex(value) if is_bytes else value))
    rows = scan.to_arrow()
    return [[encode(row[field.name], field.type) for field in rows.schema] for row in rows.to_pylist()]


HANDLERS = {"sql": sql, "columns": columns, "pyiceberg": pyiceberg, "root": lambda: ROOT}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        arguments = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            reply = {"result": HANDLERS[self.path[1:]](**arguments)}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {getattr(error, 'java_exception', error)}"[:800]}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
threading.Thread(target=server.serve_forever, daemon=True).start()
print(f"http://127.0.0.1:{server.server_port}", flush=True)
sys.stdin.read()
spark.stop()
os._exit(0)
