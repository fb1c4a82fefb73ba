// Feeds one fragment of a plan from its table.
import { isHiveTable } from '../../catalog/hive/table';
import { keyCondition, type KeyFilter } from '../../exec/operators/key-filter';
import { filtersOnScan, type Fragment } from '../../exec/optimize/fragments';
import { simplify } from '../../exec/optimize/simplify';
import type { Scalar } from '../../exec/plan/scalar';
import type { DataType } from '../../exec/types';
import type { Batch } from '../../formats/columns/batch';
import { RequestLog } from '../../runtime/request-log';
import { planHiveScan } from '../../scan/hive';
import { FILE_COLUMN } from '../../scan/metadata-columns';
import { planScan, type ScanPlan } from '../../scan/plan';
import { readScan } from '../../scan/read';
import type { NestedField } from '../../spec/types';
import type { StatementContext } from '../context';
import { describeConditions } from './conditions';
import { batchFragmentTask, fragmentTask, type FragmentInput } from './fragment-task';
import { answerFromManifests, simpleAggregates } from './from-manifests';
import { scanFilter } from './scan-filter';
import type { Source } from './source';

/** The field with only those children that the plan reads. */
function narrowed(field: NestedField, read: DataType): NestedField {
  if (field.type === read || field.type.kind !== 'struct' || read.kind !== 'struct') return field;
  const children = field.type.fields;
  const kept = read.fields.map((each) => children.findIndex((child) => child.name === each.name));
  const fields = kept.map((index, i) => narrowed(children[index], read.fields[i].type));
  return {
    ...field,
    type: { kind: 'struct', fields },
    initialDefault: narrowedValue(field.initialDefault, field.type, read),
  };
}

function narrowedValue(
  value: NestedField['initialDefault'],
  whole: DataType,
  read: DataType,
): NestedField['initialDefault'] {
  if (!Array.isArray(value) || whole.kind !== 'struct' || read.kind !== 'struct') return value;
  return read.fields.map(({ name, type }) => {
    const index = whole.fields.findIndex((field) => field.name === name);
    return narrowedValue(value[index], whole.fields[index].type, type) ?? null;
  });
}

/** The data files that a condition on `_file` names, if there is one. */
function namedFiles({ conditions }: Fragment, source: Source): ReadonlySet<unknown> | undefined {
  for (const condition of conditions) {
    const [left, right] = condition.args;
    if (left?.kind !== 'column' || source.fields.get(left.id) !== FILE_COLUMN) continue;
    if (condition.kind === 'in-set') return new Set(condition.values);
    if (condition.kind === 'compare' && condition.op === '=' && right.kind === 'literal') return new Set([right.value]);
  }
  return undefined;
}

/** `log` is for the requests of a scan that is going to be read, and `joined` is what joins ask of its keys. */
export async function planFragment(
  fragment: Fragment,
  source: Source,
  { job, onScan }: StatementContext,
  log?: RequestLog,
  joined: readonly Scalar[] = [],
): Promise<ScanPlan> {
  const { conditions, scan } = fragment;
  const { catalog, table, snapshot, schema, appends } = source.target;
  const metricsOf = simpleAggregates(fragment, source)?.flatMap(({ term }) => term?.fieldId ?? []);
  const { filter } = scanFilter([...conditions, ...joined], source);
  const plan = await (isHiveTable(table)
    ? planHiveScan(table, filter, job)
    : planScan(table, { snapshot, schema, appends, filter, metricsOf }, job));
  source.plans.push(plan);
  const columns = scan.output.map(({ id }) => source.fields.get(id)!.name);
  onScan?.({
    catalog: catalog.name,
    plan,
    columns,
    conditions: () => describeConditions(conditions, joined, source),
    log,
  });
  return plan;
}

/** Takes the place of `fragmentTask`, to do more with a split's rows in the worker that has them. */
export type FragmentRunner<T> = (input: FragmentInput, transfer: ArrayBuffer[]) => Promise<T>;

export async function* scanFragment<T = never>(
  fragment: Fragment,
  source: Source,
  context: StatementContext,
  { through, keyFilters: given = [] }: { through?: FragmentRunner<T>; keyFilters?: readonly KeyFilter[] },
): AsyncIterable<Batch | T> {
  const job = { ...context.job, log: new RequestLog(context.job.log) };
  const whole = fragment.scan.output.map(({ id }) => source.fields.get(id)!);
  if (source.metadataTable) {
    const { plan } = fragment;
    for await (const batch of await source.metadataTable.read(job, whole))
      yield plan.kind === 'slot'
        ? batch
        : await job.codecs.run(batchFragmentTask, { batch, plan }, { signal: job.signal });
    return;
  }
  const keyFilters = filtersOnScan(fragment.plan, given);
  const joined = keyFilters
    .map((each) =>
      simplify(
        keyCondition(
          each,
          fragment.scan.output.find(({ id }) => id === each.id)!,
        ),
      ),
    )
    .filter((each) => scanFilter([each], source).filter.op !== 'true');
  let plan = await planFragment(fragment, source, context, job.log, joined);
  const named = namedFiles(fragment, source);
  if (named) plan = { ...plan, tasks: plan.tasks.filter(({ file }) => named.has(file.filePath)) };
  const aggregates = simpleAggregates(fragment, source);
  if (aggregates) {
    const { known, rest } = answerFromManifests(aggregates, plan);
    yield known;
    plan = rest;
  }
  const fields = whole.map((field, i) => narrowed(field, fragment.scan.output[i].type));
  const run: FragmentRunner<Batch | T> =
    through ?? ((input, transfer) => job.codecs.run(fragmentTask, input, { signal: job.signal, transfer }));
  yield* readScan(plan, fields, job, (split, transfer) => run({ split, plan: fragment.plan, keyFilters }, transfer), {
    mayEndEarly: fragment.plan.kind === 'limit',
    eager: !fragment.limited,
  });
}
