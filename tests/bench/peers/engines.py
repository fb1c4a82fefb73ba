"""The native engines, each started when it is first needed. Their tables are in WAREHOUSE/peers."""

import functools
import os
import tempfile
from pathlib import Path

WAREHOUSE = Path(os.environ["BENCH_WAREHOUSE"])
TABLES = WAREHOUSE / "peers"


@functools.cache
def spark():
    """Spark with its defaults, but for what a local run needs."""
    from pyspark.sql import SparkSession

    settings = {
        "spark.master": "local[*]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.driver.memory": "6g",
        "spark.driver.extraClassPath": os.environ["BENCH_JARS"],
        "spark.sql.warehouse.dir": tempfile.gettempdir(),
        "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.shuffle.partitions": str(2 * os.cpu_count()),
        "spark.sql.defaultCatalog": "bench",
        "spark.sql.catalog.bench": "org.apache.iceberg.spark.SparkCatalog",
        "spark.sql.catalog.bench.type": "hadoop",
        "spark.sql.catalog.bench.warehouse": f"file:{WAREHOUSE}",
        "spark.sql.catalog.bench.default-namespace": "peers",
    }
    return SparkSession.builder.config(map=settings).getOrCreate()


@functools.cache
def duckdb(*tables):
    """A view on the data files of each table."""
    import duckdb

    connection = duckdb.connect(config={"autoinstall_known_extensions": False, "autoload_known_extensions": False})
    for name in tables:
        connection.read_parquet(str(TABLES / name / "data" / "*.parquet")).create_view(name)
    return connection


def sql_catalog(folder):
    """A PyIceberg catalog that keeps its pointers in SQLite."""
    from pyiceberg.catalog.sql import SqlCatalog

    catalog = SqlCatalog("bench", uri=f"sqlite:///{folder}/catalog.db", warehouse=f"file://{folder}")
    catalog.create_namespace_if_not_exists("db")
    return catalog


def metadata_file(name):
    """The newest one. Spark numbers them as v7, and PyIceberg as 00007."""
    files = (TABLES / name / "metadata").glob("*.metadata.json")
    return max(files, key=lambda file: int(file.name.lstrip("v").split(".")[0].split("-")[0]))
