-- tags, branch retention, staged snapshots and statistics in an expiry
CREATE TABLE t (id int, p int) USING iceberg PARTITIONED BY (p) TBLPROPERTIES ('write.wap.enabled' = 'true');
INSERT INTO t VALUES (1, 1);
ALTER TABLE t CREATE TAG first;
INSERT OVERWRITE t VALUES (2, 2);
CALL system.compute_table_stats('t');
CALL system.compute_partition_stats('t');
SET spark.wap.id = staged;
INSERT INTO t VALUES (3, 3);
RESET spark.wap.id;
INSERT OVERWRITE t VALUES (4, 4);
INSERT OVERWRITE t VALUES (5, 5);
ALTER TABLE t CREATE BRANCH two WITH SNAPSHOT RETENTION 2 SNAPSHOTS;
-- fails
CALL system.expire_snapshots('t', snapshot_ids => array($1));
CALL system.expire_snapshots('t', older_than => @3);
CALL system.expire_snapshots('t', older_than => @5, retain_last => 9);
ALTER TABLE t SET TBLPROPERTIES ('history.expire.max-ref-age-ms' = '1');
CALL system.expire_snapshots('t', older_than => @5);

-- a Puffin file goes with the last of its deletion vectors
CREATE TABLE t (id int, p int) USING iceberg PARTITIONED BY (p)
  TBLPROPERTIES ('format-version' = '3', 'write.delete.mode' = 'merge-on-read');
INSERT INTO t VALUES (1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 2);
DELETE FROM t WHERE id IN (1, 4);
DELETE FROM t WHERE id = 2;
CALL system.expire_snapshots('t', older_than => @3);
DELETE FROM t WHERE id = 5;
CALL system.expire_snapshots('t', older_than => @4);

-- unused schemas and specs, and metadata files that left the log
CREATE TABLE t (id int, p int) USING iceberg PARTITIONED BY (p) TBLPROPERTIES ('write.metadata.previous-versions-max' = '2');
INSERT INTO t VALUES (1, 1);
ALTER TABLE t ADD COLUMN v int;
ALTER TABLE t DROP PARTITION FIELD p;
INSERT OVERWRITE t VALUES (2, 2, 2);
INSERT INTO t VALUES (3, 3, 3);
CALL system.expire_snapshots('t', older_than => @3, clean_expired_metadata => true);
-- fails
CALL system.remove_orphan_files('t', older_than => @3);
CALL system.remove_orphan_files('t', dry_run => true);
CALL system.remove_orphan_files('t');
