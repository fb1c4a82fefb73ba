<script lang="ts">
  import type { ImportPreview } from '../../inspect/api/import';
  import Scroller from '../common/Scroller.svelte';
  import { isNumeric } from '../common/type-text';
  import { cellText } from '../grid/cell-text';

  interface Props {
    preview: ImportPreview;
    /** Absent where the types are not the user's to choose. */
    ontype?: (column: string, sqlType: string) => void;
    /** The types that were inferred before the user chose others. */
    inferred: ReadonlyMap<string, string>;
  }

  const { preview, ontype, inferred }: Props = $props();
  const TYPES = 'string boolean int bigint double decimal(18,2) decimal(38,9) date timestamp_ntz timestamp'.split(' ');
  const MOST_CELLS = 2000;
  const rows = $derived(preview.rows.slice(0, Math.max(5, MOST_CELLS / preview.columns.length)));
</script>

<div class="frame">
  <Scroller label="First rows">
    <table class="sheet" aria-label="Preview">
      <thead>
        <tr>
          {#each preview.columns as { name, type, sqlType } (name)}
            <th scope="col" class={{ number: isNumeric(type) }}>
              <p>{name}</p>
              <select
                aria-label="Type of {name}"
                value={sqlType}
                disabled={!ontype}
                onchange={(event) => ontype?.(name, event.currentTarget.value)}
              >
                {#each new Set([...TYPES, inferred.get(name) ?? sqlType, sqlType]) as each (each)}
                  <option>{each}</option>
                {/each}
              </select>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, index (index)}
          <tr>
            {#each preview.columns as { name, type }, i (name)}
              <td class={{ number: isNumeric(type), soft: row[i] === null }}>
                {cellText(row[i], type, { limit: 60 })}
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Scroller>
</div>

<style>
  .frame {
    display: flex;
    max-height: max(9rem, 100dvh - 29rem);
    overflow: hidden;
    border: 1px solid var(--line);
    border-radius: 0.625rem;
  }

  select {
    max-width: 10rem;
    height: 1.5rem;
    margin: 0.125rem 0;
    padding: 0 0.125rem;
    color: var(--accent);
    font-weight: 500;
    text-overflow: ellipsis;
    field-sizing: content;
  }

  td {
    white-space: nowrap;
  }
</style>
