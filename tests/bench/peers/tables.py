"""Writes the benchmark's tables, with Spark and PyIceberg."""

import shutil
import subprocess
import tempfile

import pyarrow as pa
import pyarrow.parquet as pq

from engines import TABLES, spark, sql_catalog

TPCH = ("lineitem", "orders", "customer", "part", "partsupp", "supplier", "nation", "region")
TENTH = "pmod(hash(l_orderkey), 10) = 0"


def from_tpchgen(name, source, scale):
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["parquet", "-s", str(scale), "--tables", source, "--output-dir", folder]
        subprocess.run(["tpchgen-cli", *arguments], check=True, capture_output=True)
        spark().read.parquet(f"{folder}/{source}.parquet").writeTo(name).create()


def lineitem_deletes():
    """The same tenth of the rows is deleted in three ways, on a branch each."""
    sql, jvm = spark().sql, spark()._jvm
    sql("CREATE TABLE lineitem_deletes TBLPROPERTIES ('write.delete.mode' = 'merge-on-read') AS SELECT * FROM lineitem")
    for branch in ("positions", "equality", "vectors"):
        sql(f"ALTER TABLE lineitem_deletes CREATE BRANCH {branch}")
    sql(f"DELETE FROM peers.lineitem_deletes.branch_positions WHERE {TENTH}")

    # Spark writes no equality deletes, so pyarrow writes the file and Iceberg's Java library commits it.
    keys = [row[0] for row in sql(f"SELECT DISTINCT l_orderkey FROM lineitem WHERE {TENTH} ORDER BY 1").collect()]
    file = TABLES / "lineitem_deletes" / "data" / "equality-deletes.parquet"
    field = pa.field("l_orderkey", pa.int64(), metadata={"PARQUET:field_id": "1"})
    pq.write_table(pa.table([keys], schema=pa.schema([field])), file, compression="zstd")
    iceberg = jvm.org.apache.iceberg
    table = iceberg.spark.Spark3Util.loadIcebergTable(spark()._jsparkSession, "lineitem_deletes")
    ids = spark().sparkContext._gateway.new_array(jvm.int, 1)
    ids[0] = 1
    builder = iceberg.FileMetadata.deleteFileBuilder(table.spec()).ofEqualityDeletes(ids).withPath(f"file:{file}")
    deletes = builder.withFileSizeInBytes(file.stat().st_size).withRecordCount(len(keys)).build()
    table.newRowDelta().addDeletes(deletes).toBranch("equality").commit()

    sql("ALTER TABLE lineitem_deletes SET TBLPROPERTIES ('format-version' = '3')")
    sql(f"DELETE FROM peers.lineitem_deletes.branch_vectors WHERE {TENTH}")


def with_pyiceberg(name, schema, fill, **options):
    with tempfile.TemporaryDirectory() as folder:
        fill(sql_catalog(folder).create_table(f"db.{name}", schema, f"file://{TABLES / name}", **options))


def many_files():
    """200 manifests of 500 entries, a day each, with metrics for 20 columns. No data file stands behind them."""
    from pyiceberg.conversions import to_bytes
    from pyiceberg.manifest import DataFile, DataFileContent, FileFormat
    from pyiceberg.partitioning import PartitionField, PartitionSpec
    from pyiceberg.schema import Schema
    from pyiceberg.transforms import IdentityTransform
    from pyiceberg.typedef import Record
    from pyiceberg.types import DateType, DoubleType, LongType, NestedField, StringType

    kinds = ((LongType(), int), (DoubleType(), float), (StringType(), lambda number: f"value-{number:09}"))
    columns = {id: kinds[(id + 1) % 3] for id in range(2, 21)}
    fields = [NestedField(id, f"c{id}", kind) for id, (kind, _) in columns.items()]

    def entry(day, number):
        def bounds(offset):
            values = {id: to_bytes(kind, make(number * 7919 % 100_000 * 1000 + offset)) for id, (kind, make) in columns.items()}
            return {1: to_bytes(DateType(), day), **values}

        each = lambda value: dict.fromkeys(range(1, 21), value)
        return DataFile.from_args(
            content=DataFileContent.DATA,
            file_path=f"file://{TABLES}/many_files/data/day={day}/{number:05}-0-3f1c9b7e-5a42-4d86-9c0b-{number:012}.parquet",
            file_format=FileFormat.PARQUET,
            partition=Record(day),
            record_count=1000,
            file_size_in_bytes=400_000 + number,
            column_sizes=each(20_000 + number % 997),
            value_counts=each(1000),
            null_value_counts=each(0),
            nan_value_counts={id: 0 for id, (_, make) in columns.items() if make is float},
            lower_bounds=bounds(0),
            upper_bounds=bounds(999),
            split_offsets=[4],
        )

    def fill(table):
        for manifest in range(200):
            with table.transaction() as transaction, transaction.update_snapshot().fast_append() as append:
                for number in range(manifest * 500, (manifest + 1) * 500):
                    file = entry(19_723 + manifest, number)
                    file.spec_id = 0
                    append.append_data_file(file)

    spec = PartitionSpec(PartitionField(1, 1000, IdentityTransform(), "day"))
    with_pyiceberg("many_files", Schema(NestedField(1, "day", DateType()), *fields), fill, partition_spec=spec)


def many_snapshots():
    """1,000 one-row commits, with manifests merged as Java merges them."""
    schema = pa.schema([("id", pa.int32()), ("note", pa.string())])

    def fill(table):
        for number in range(1000):
            table.append(pa.table([[number], ["note"]], schema=schema))

    properties = {"commit.manifest-merge.enabled": "true", "write.metadata.delete-after-commit.enabled": "true"}
    with_pyiceberg("many_snapshots", schema, fill, properties=properties)


def from_query(name, query):
    return lambda: spark().sql(f"CREATE TABLE {name} AS {query}")


FIRST_HALF = "SELECT * FROM lineitem WHERE l_orderkey <= 3000000"

# Each table's writer, and the tables that it reads.
WRITERS = {
    **{name: (lambda name=name: from_tpchgen(name, name, 1), ()) for name in TPCH},
    "lineitem_10": (lambda: from_tpchgen("lineitem_10", "lineitem", 10), ()),
    "lineitem_deletes": (lineitem_deletes, ("lineitem",)),
    "many_files": (many_files, ()),
    "many_snapshots": (many_snapshots, ()),
    "million": (from_query("million", "SELECT *, int(l_partkey % 50) AS part FROM lineitem LIMIT 1000000"), ("lineitem",)),
    "merge_target": (from_query("merge_target", FIRST_HALF), ("lineitem",)),
    # Four in five of these rows are in the target, spread over all of it.
    "merge_source": (
        from_query(
            "merge_source",
            "SELECT * FROM lineitem WHERE l_orderkey <= 3750000 ORDER BY hash(l_orderkey, l_linenumber) LIMIT 10000",
        ),
        ("lineitem",),
    ),
}


def write(name):
    """Writes a table, unless an earlier run finished doing so."""
    marker = TABLES / f"{name}.written"
    if marker.exists():
        return
    writer, sources = WRITERS[name]
    for source in sources:
        write(source)
    shutil.rmtree(TABLES / name, ignore_errors=True)
    writer()
    marker.touch()
