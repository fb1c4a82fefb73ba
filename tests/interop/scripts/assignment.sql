-- columns by position, by list and by name
CREATE TABLE t (id int NOT NULL, s string, d decimal(5,2)) USING iceberg;
INSERT INTO t VALUES (1.9, 5, 1.005), (2L, 6, 2);
INSERT INTO t (d, ID) VALUES (3, 3);
INSERT INTO t BY NAME SELECT 'x' AS S, 4 AS id;
INSERT INTO t VALUES (5, DEFAULT, DEFAULT);
-- fails
INSERT INTO t VALUES (6, 'a');
-- fails
INSERT INTO t VALUES (6, 'a', 1, 1);
-- fails
INSERT INTO t (s) VALUES ('a');
-- fails
INSERT INTO t (id, id) VALUES (1, 1);
-- fails
INSERT INTO t BY NAME SELECT 1 AS id, 2 AS other;
-- fails
INSERT INTO t VALUES ('7', 'a', 1);
-- fails
INSERT INTO t VALUES (2147483648, 'a', 1);
-- fails
INSERT INTO t VALUES (7, 'a', 1000);
-- fails
INSERT INTO t VALUES (DEFAULT, 'a', 1);
UPDATE t SET s = DEFAULT, d = id / 3 WHERE id < 3;
-- fails
UPDATE t SET s = 'a', S = 'b';
-- fails
UPDATE t SET id = NULL WHERE id = 1;

-- DEFAULT in a select list
CREATE TABLE t (id int, s string) USING iceberg;
INSERT INTO t SELECT 1, DEFAULT;

-- the rows of VALUES take a common type first
CREATE TABLE t (id bigint, s string) USING iceberg;
-- fails
INSERT INTO t VALUES (1, 'a'), (2, 3);
INSERT INTO t VALUES (9007199254740993, 1), (2.0D, 2.50);

-- structs by position
CREATE TABLE t (id int, p struct<a: int, b: int>) USING iceberg;
INSERT INTO t VALUES (1, named_struct('b', 1, 'a', 2));
INSERT INTO t VALUES (2, struct(1, 2));
-- fails
INSERT INTO t VALUES (3, struct(1));

-- structs under a column list
CREATE TABLE t (id int, p struct<a: int, b: int>) USING iceberg;
INSERT INTO t (id, p) VALUES (1, named_struct('b', 1, 'a', 2));
INSERT INTO t (id, p) VALUES (2, struct(1, 2));

-- structs by name
CREATE TABLE t (id int, p struct<a: int, b: int>, l array<struct<a: int, b: int>>) USING iceberg;
INSERT INTO t BY NAME SELECT 1 id, named_struct('b', 1, 'a', 2) p, array(named_struct('b', 1, 'a', 2)) l;
-- fails
INSERT INTO t BY NAME SELECT named_struct('a', 1, 'b', 2, 'c', 3) p;
-- fails
INSERT INTO t BY NAME SELECT 2 id, named_struct('b', 1) p;

-- fields of structs in UPDATE
CREATE TABLE t (id int, p struct<a: int, b: int>) USING iceberg;
INSERT INTO t VALUES (1, NULL), (2, struct(1, 2));
UPDATE t SET p.a = 7;
UPDATE t SET p = named_struct('b', 1, 'a', 2) WHERE id = 1;
-- fails
UPDATE t SET p = NULL, p.a = 1;
-- fails
UPDATE t SET p = named_struct('b', 1);
-- fails
UPDATE t SET p = struct(1, 2);

-- times, dates and booleans
CREATE TABLE t (d date, ts timestamp, s string, b boolean) USING iceberg;
INSERT INTO t VALUES (TIMESTAMP '2024-01-01 10:00:00', DATE '2024-01-02', true, NULL);
-- fails
INSERT INTO t (b) VALUES (1);
-- fails
INSERT INTO t (d) VALUES ('2024-01-01');
