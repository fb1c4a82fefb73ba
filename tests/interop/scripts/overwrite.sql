-- PARTITION clauses
CREATE TABLE t (id int, p int, q string) USING iceberg PARTITIONED BY (p, q, bucket(2, id));
INSERT INTO t PARTITION (p = 1, q = 'a') VALUES (1);
INSERT INTO t PARTITION (p = '2', q) VALUES (2, 'b');
INSERT INTO t PARTITION (p, q = 3) VALUES (3, 1);
INSERT INTO t PARTITION (p = NULL) (q, id) VALUES ('c', 4);
-- fails
INSERT INTO t PARTITION (id = 1) VALUES (1, 'a');
-- fails
INSERT INTO t PARTITION (p = 'x') VALUES (1, 'a');
-- fails
INSERT INTO t PARTITION (p = 1) (id, p) VALUES (1, 1);
INSERT OVERWRITE t PARTITION (p = NULL) VALUES (5, 'd');
INSERT OVERWRITE t PARTITION (p = 1, q) VALUES (6, 'e');
SET spark.sql.sources.partitionOverwriteMode = dynamic;
INSERT OVERWRITE t PARTITION (p = 1, q) VALUES (7, 'f');
INSERT OVERWRITE t PARTITION (p = 1, q = 'f') VALUES (3);

-- REPLACE WHERE
CREATE TABLE t (id int, p int) USING iceberg PARTITIONED BY (p);
INSERT INTO t VALUES (1, 1), (2, 1), (3, 2);
INSERT INTO t REPLACE WHERE p = 2 VALUES (4, 2), (5, 3);
-- fails
INSERT INTO t REPLACE WHERE id = 1 VALUES (6, 1);
-- fails
INSERT INTO t REPLACE WHERE id % 2 = 1 VALUES (6, 1);
INSERT INTO t REPLACE WHERE id > 4 VALUES (6, 1);
INSERT INTO t REPLACE WHERE true VALUES (7, 1);

-- write-audit-publish
CREATE TABLE t (id int) USING iceberg TBLPROPERTIES ('write.wap.enabled' = 'true');
INSERT INTO t VALUES (1), (2);
SET spark.wap.id = first;
INSERT INTO t VALUES (3);
RESET spark.wap.id;
SET spark.wap.branch = audit;
DELETE FROM t WHERE id = 1;
INSERT INTO t VALUES (4);
SELECT * FROM t;
RESET spark.wap.branch;
CALL system.fast_forward('t', 'main', 'audit');
CALL system.publish_changes('t', 'first');
-- fails
CALL system.publish_changes('t', 'first');

-- merge-on-read in format version 1
CREATE TABLE t (id int) USING iceberg
TBLPROPERTIES ('format-version' = '1', 'write.delete.mode' = 'merge-on-read', 'write.update.mode' = 'merge-on-read');
INSERT INTO t VALUES (1), (2);
-- fails
DELETE FROM t WHERE id = 1;
-- fails
UPDATE t SET id = 3;
DELETE FROM t WHERE id < 5;
