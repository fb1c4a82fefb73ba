-- statements that change no row, copy-on-write
CREATE TABLE t (id int, p int) USING iceberg PARTITIONED BY (p);
DELETE FROM t WHERE id = 1;
INSERT INTO t SELECT 1, 1 WHERE false;
INSERT INTO t VALUES (1, 1), (3, 1);
DELETE FROM t WHERE id = 2;
DELETE FROM t WHERE id = 9;
DELETE FROM t WHERE id % 2 = 0;
UPDATE t SET id = 0 WHERE id = 2;
UPDATE t SET id = 0 WHERE id = 9;
MERGE INTO t USING (SELECT 2 id) s ON t.id = s.id WHEN MATCHED THEN DELETE;
MERGE INTO t USING (SELECT 1 id, 1 p) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *;
MERGE INTO t USING (SELECT 1 id) s ON t.id = s.id WHEN MATCHED AND p = 2 THEN DELETE;

-- statements that change no row, merge-on-read
CREATE TABLE t (id int, p int) USING iceberg
TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read', 'write.merge.mode' = 'merge-on-read');
INSERT INTO t VALUES (1, 1), (3, 1);
DELETE FROM t WHERE id = 2;
UPDATE t SET id = 0 WHERE id = 2;
MERGE INTO t USING (SELECT 2 id) s ON t.id = s.id WHEN MATCHED THEN DELETE;

-- a delete that can never match
CREATE TABLE t USING iceberg AS SELECT 1 id;
DELETE FROM t WHERE false;

-- a delete that compares with null
CREATE TABLE t USING iceberg AS SELECT 1 id;
DELETE FROM t WHERE id = NULL;

-- a delete of nulls from a required column
CREATE TABLE t (id int NOT NULL) USING iceberg;
DELETE FROM t WHERE id IS NULL;

-- an update that can never match
CREATE TABLE t USING iceberg AS SELECT 1 id;
UPDATE t SET id = 2 WHERE false;

-- overwrites with no rows
CREATE TABLE t (id int, p int) USING iceberg PARTITIONED BY (p);
INSERT OVERWRITE t SELECT 1, 1 WHERE false;
TRUNCATE TABLE t;
INSERT INTO t VALUES (1, 1);
SET spark.sql.sources.partitionOverwriteMode = dynamic;
INSERT OVERWRITE t SELECT 1, 1 WHERE false;
RESET spark.sql.sources.partitionOverwriteMode;
INSERT OVERWRITE t SELECT 1, 1 WHERE false;
