/** Words that often name a column, such as `name`, `value` and `day`, are left out so that they read as names. */
export const KEYWORDS = `add all alter analyze and anti any as asc between branch by call cascade case cast catalog
  catalogs column columns comment create cross cube current database databases delete desc describe distinct div drop
  else end escape except exists explain extended false filter following for from full functions group grouping having
  if ilike in inner insert intersect interval into is join lateral left like limit matched merge minus namespace
  namespaces natural not null nulls of offset on or order ordered outer over overwrite partition partitioned pivot
  preceding purge qualify range recursive refresh rename replace right rlike rollup row rows select semi set sets show
  stored system_time system_version table tables tblproperties temporary then to true truncate try_cast unbounded union
  unpivot unset update use using values version view views when where window with`.split(/\s+/);

export const TYPES = `array bigint binary boolean char date decimal double float int integer long map smallint string
  struct timestamp timestamp_ltz timestamp_ntz tinyint uuid varchar variant`.split(/\s+/);

/** Completed as one, since their words rarely come alone. */
export const PHRASES = [
  'GROUP BY',
  'ORDER BY',
  'PARTITION BY',
  'PARTITIONED BY',
  'INSERT INTO',
  'CREATE TABLE',
  'VERSION AS OF',
  'TIMESTAMP AS OF',
];
