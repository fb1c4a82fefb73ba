-- a target row that two source rows match
CREATE TABLE t USING iceberg AS SELECT * FROM VALUES (1, 'a'), (2, 'b'), (3, 'c') AS v(id, s);
-- fails
MERGE INTO t USING (SELECT * FROM VALUES (1, 'x'), (1, 'y') AS v(id, s)) v ON t.id = v.id WHEN MATCHED THEN UPDATE SET *;
-- fails
MERGE INTO t USING (SELECT * FROM VALUES (1, 'x'), (1, 'y') AS v(id, s)) v ON t.id = v.id WHEN MATCHED AND v.s = 'x' THEN DELETE;
MERGE INTO t USING (SELECT * FROM VALUES (2, 'x'), (2, 'y'), (4, 'x'), (4, 'y') AS v(id, s)) v ON t.id = v.id WHEN NOT MATCHED THEN INSERT *;

-- two matches that no clause acts on, copy-on-write
CREATE TABLE t USING iceberg AS SELECT * FROM VALUES (1, 'a'), (2, 'b') AS v(id, s);
-- fails
MERGE INTO t USING (SELECT * FROM VALUES (1, 'x'), (1, 'y') AS v(id, s)) v ON t.id = v.id WHEN MATCHED AND v.s = 'z' THEN DELETE;

-- a source with other columns than the table
CREATE TABLE t (id int, s string, p struct<a: int, b: int>) USING iceberg;
INSERT INTO t VALUES (1, 'a', struct(1, 2));
-- fails
MERGE INTO t USING (SELECT 1 id) v ON t.id = v.id WHEN MATCHED THEN UPDATE SET *;
-- fails
MERGE INTO t USING (SELECT 2 id) v ON t.id = v.id WHEN NOT MATCHED THEN INSERT *;
MERGE INTO t USING (SELECT 1 id, 'x' s, named_struct('b', 3, 'a', 4) p, 0 extra) v ON t.id = v.id WHEN MATCHED THEN UPDATE SET *;
MERGE INTO t USING (SELECT 2 id) v ON t.id = v.id WHEN NOT MATCHED THEN INSERT (id, s) VALUES (id, DEFAULT);
-- fails
MERGE INTO t USING (SELECT 3 id) v ON t.id = v.id WHEN NOT MATCHED THEN INSERT (p.a) VALUES (1);

-- schema evolution
CREATE TABLE t (id int, s string, p struct<a: int, b: int>) USING iceberg PARTITIONED BY (id);
INSERT INTO t VALUES (1, 'a', struct(1, 2)), (5, 'e', struct(5, 5));
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 1 id, 7 x, 8 y) v ON t.id = v.id WHEN MATCHED THEN UPDATE SET x = v.x;
-- fails
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 1 id, 9 z) v ON t.id = v.id WHEN MATCHED THEN UPDATE SET z = v.z + 1;
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT * FROM VALUES (1, 9), (2, 9) AS v(id, z)) v ON t.id = v.id
WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 1 id, named_struct('c', 1, 'b', 2, 'a', 3) p) v ON t.id = v.id
WHEN MATCHED THEN UPDATE SET *;
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 1 id, named_struct('e', 1, 'f', 2) p) v ON t.id = v.id
WHEN MATCHED THEN UPDATE SET p.e = v.p.e;
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 1L id) v ON t.id = v.id WHEN MATCHED THEN UPDATE SET *;
MERGE WITH SCHEMA EVOLUTION INTO t USING (SELECT 1L id, 1 unused) v ON t.id = v.id WHEN MATCHED THEN DELETE;
