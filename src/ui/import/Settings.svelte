<!-- The options that a user may want to set unasked, where a file was misjudged. -->
<script lang="ts">
  import type { ImportPreview } from '../../inspect/api/import';

  interface Props {
    options: Record<string, string>;
    /** Absent while the file does not open. */
    preview?: ImportPreview;
    onchange: (option: string, value: string) => void;
  }

  const { options, preview, onchange }: Props = $props();
  const SETTINGS: { option: string; label: string; forJson?: boolean; choices: Record<string, string> }[] = [
    {
      option: 'encoding',
      label: 'Encoding',
      forJson: true,
      choices: {
        'utf-8': 'UTF-8',
        'utf-16le': 'UTF-16 LE',
        'utf-16be': 'UTF-16 BE',
        'windows-1250': 'Windows-1250',
        'windows-1251': 'Windows-1251',
        'windows-1252': 'Windows-1252',
        shift_jis: 'Shift JIS',
        gbk: 'GBK',
        'euc-kr': 'EUC-KR',
      },
    },
    { option: 'delimiter', label: 'Separator', choices: { ',': 'comma', ';': 'semicolon', '\t': 'tab', '|': 'bar' } },
    { option: 'quoted', label: 'Quotes', choices: { true: 'enclose', false: 'are text' } },
    { option: 'header', label: 'Header', choices: { true: 'yes', false: 'no' } },
  ];
  const isCsv = $derived((preview?.format ?? 'csv') === 'csv');
</script>

{#each SETTINGS.filter(({ forJson }) => isCsv || forJson) as { option, label, choices } (option)}
  {const found = $derived(option in options ? undefined : choices[preview?.found[option] ?? ''])}
  <label>
    <span class="soft">{label}</span>
    <select value={options[option] ?? ''} onchange={(event) => onchange(option, event.currentTarget.value)}>
      <option value="">{found ? `auto: ${found}` : 'auto'}</option>
      {#each Object.entries(choices) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
  </label>
{/each}
{#if isCsv}
  <label>
    <span class="soft">Skip rows</span>
    <input
      type="number"
      min="0"
      placeholder="auto"
      value={options.skip ?? ''}
      oninput={(event) => onchange('skip', event.currentTarget.value)}
    />
  </label>
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.375rem;
    font-size: var(--text-small);
    white-space: nowrap;
  }

  input {
    width: 4.25rem;
    height: 1.875rem;
    padding: 0 0.375rem;
  }
</style>
