// Procedures that rewrite files, delete them, or compute statistics.
import type { Draw, Maker } from './draw';
import { snapshot } from './refs';
import { primitivesOf } from './values';

const FAR_FUTURE = "TIMESTAMP '2100-01-01 00:00:00'";

function call(name: string, ...args: (string | false | undefined)[]) {
  return `CALL system.${name}(${["'t'", ...args.filter(Boolean)].join(', ')})`;
}

function options({ random }: Draw, ...choices: string[]) {
  const chosen = random.some(choices, 1 + random.int(2)).flatMap((choice) => choice.split('='));
  return `options => map(${chosen.map((text) => `'${text}'`).join(', ')})`;
}

export const expire: Maker = (draw) => {
  const { random, table } = draw;
  if (table.snapshots.length < 2) return undefined;
  const olderThan = random.pick([FAR_FUTURE, FAR_FUTURE, snapshot(draw).replace('$', '@'), undefined]);
  return call(
    'expire_snapshots',
    olderThan && `older_than => ${olderThan}`,
    random.chance(0.4) && `retain_last => ${1 + random.int(3)}`,
    (!olderThan || random.chance(0.1)) && `snapshot_ids => array(${snapshot(draw)})`,
    random.chance(0.3) && 'clean_expired_metadata => true',
  );
};

export const removeOrphans: Maker = ({ random }) =>
  call(
    'remove_orphan_files',
    random.chance(0.2) && `older_than => ${FAR_FUTURE}`,
    random.chance(0.2) && 'dry_run => true',
  );

export const computeStats: Maker = (draw) => {
  const { random, table } = draw;
  const version = table.snapshots.length > 0 && random.chance(0.3) && `snapshot_id => ${snapshot(draw)}`;
  // Java cannot write partition statistics as ORC.
  if (random.chance(0.5) && table.properties['write.format.default'] !== 'orc')
    return call('compute_partition_stats', version);
  const columns = random.some(primitivesOf(table.fields), 2).map(({ name }) => `'${name}'`);
  return call('compute_table_stats', version, random.chance(0.4) && `columns => array(${columns.join(', ')})`);
};

export const rewriteData: Maker = (draw) => {
  const { random, table } = draw;
  const branch = random.pick(Object.keys(table.refs).filter((name) => table.refs[name].type === 'branch'));
  return call(
    'rewrite_data_files',
    random.pick([
      false,
      false,
      "strategy => 'sort'",
      "strategy => 'sort', sort_order => 'id DESC'",
      "strategy => 'sort', sort_order => 'zorder(id)'",
    ]),
    options(draw, 'rewrite-all=true', 'min-input-files=2', 'delete-file-threshold=1', 'remove-dangling-deletes=true'),
    random.chance(0.2) && `where => 'id < ${random.int(16)}'`,
    random.chance(0.3) && branch && `branch => '${branch}'`,
  );
};

export const rewriteDeletes: Maker = (draw) =>
  call('rewrite_position_delete_files', options(draw, 'rewrite-all=true', 'min-input-files=2'));

export const rewriteManifests: Maker = () => call('rewrite_manifests');
