CREATE TABLE emp (id INT, name STRING, dept INT, pay DECIMAL(8,2), score DOUBLE, hired DATE, boss INT) USING iceberg;
INSERT INTO emp VALUES
  (1, 'Ann', 10, 500.00, 1.5, DATE '2020-01-15', NULL),
  (2, 'Bo', 10, 300.50, 2.5, DATE '2021-03-01', 1),
  (3, 'Cy', 20, 300.50, NULL, DATE '2021-03-01', 1),
  (4, 'Di', 20, NULL, 4.0, NULL, 3),
  (5, 'Ed', NULL, 120.25, -1.0, DATE '2023-07-31', 3),
  (6, 'Flo', 40, 80.00, 2.5, DATE '2024-02-29', 2);
CREATE TABLE dept (dept INT, title STRING, budget BIGINT) USING iceberg;
INSERT INTO dept VALUES
  (10, 'core', 1000),
  (20, 'web', 400),
  (30, 'ops', NULL),
  (NULL, 'none', 0);
CREATE TABLE doc (id INT, tags ARRAY<STRING>, attrs MAP<STRING, INT>, at STRUCT<x: INT, y: STRUCT<z: STRING, w: INT>>, parts ARRAY<STRUCT<k: STRING, n: INT>>) USING iceberg;
INSERT INTO doc VALUES
  (1, array('a', 'b'), map('p', 1, 'q', 2), named_struct('x', 1, 'y', named_struct('z', 'u', 'w', 5)), array(named_struct('k', 'a', 'n', 1), named_struct('k', 'b', 'n', NULL))),
  (2, array(), map(), named_struct('x', 1, 'y', NULL), array()),
  (3, NULL, NULL, NULL, NULL),
  (4, array('b', NULL), map('p', NULL), named_struct('x', NULL, 'y', named_struct('z', 'v', 'w', NULL)), array(NULL));
CREATE TABLE nothing (id INT, v STRING) USING iceberg;
