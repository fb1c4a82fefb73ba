<script lang="ts">
  import { formatShortCount } from '../common/format';

  interface Bucket {
    label: string;
    count: number;
    /** Neighbours with the same group are bracketed under its name. */
    group?: string;
    color?: string;
  }

  const { buckets, unit }: { buckets: Bucket[]; unit: string } = $props();
  const tallest = $derived(Math.max(1, ...buckets.map((bucket) => bucket.count)));
  const groups = $derived(
    buckets.flatMap(({ group }, start) => {
      if (!group || group === buckets[start - 1]?.group) return [];
      const end = buckets.findIndex((other, index) => index > start && other.group !== group);
      return [{ group, columns: `${start + 1} / ${end < 0 ? -1 : end + 1}` }];
    }),
  );
</script>

<ol style:--count={buckets.length}>
  {#each buckets as { label, count, group, color = 'var(--accent)' }, index (index)}
    <li>
      <span class="column" style:--share={count / tallest}>
        <span class={['count', { soft: count === 0 }]}>
          {formatShortCount(count)}<span class="visually-hidden">&nbsp;{unit}, {group}</span>
        </span>
        {#if count > 0}<span class="bar" style:background={color}></span>{/if}
      </span>
      <span class="label">{label}</span>
    </li>
  {/each}
</ol>
<div class="groups" style:--count={buckets.length} aria-hidden="true">
  {#each groups as { group, columns } (columns)}<span style:grid-column={columns}>{group}</span>{/each}
</div>

<style>
  ol,
  .groups {
    display: grid;
    grid-template-columns: repeat(var(--count), minmax(0, 1fr));
    font-size: 0.6875rem;
    text-align: center;
  }

  .column {
    position: relative;
    display: flex;
    flex-direction: column;
    justify-content: end;
    height: 6.25rem;
    padding: 0 12%;
    border-bottom: 1px solid var(--line-strong);
  }

  .count:not(.soft) {
    font-weight: 600;
  }

  .bar {
    height: max(2px, var(--share) * 5rem);
    border-radius: 0.25rem 0.25rem 0 0;
  }

  .label {
    display: block;
    padding: 0.25rem 0.125rem;
    color: var(--ink-soft);
    line-height: 1.2;
  }

  .groups span {
    margin: 0 2px;
    border-top: 2px solid var(--line);
    color: var(--ink-soft);
    font-weight: 550;
    line-height: 1.3;
  }
</style>
