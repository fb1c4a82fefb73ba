-- a query's columns keep their comments, and a map's value takes none
CREATE TABLE t (x int COMMENT 'first', y int COMMENT 'second', m map<string, int>, l array<int>) USING iceberg;
ALTER TABLE t ALTER COLUMN m.value COMMENT 'dropped';
ALTER TABLE t ALTER COLUMN l.element COMMENT 'dropped';
CREATE OR REPLACE TABLE t USING iceberg AS SELECT x, y AS renamed, x + 1 AS computed FROM t WHERE x > 1;
