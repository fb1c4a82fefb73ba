<script lang="ts">
  import Wrench from '@lucide/svelte/icons/wrench';
  import type { Health } from '../../inspect/api/analysis';
  import { plural } from '../../spec/amounts';
  import FileLink from '../inspect/FileLink.svelte';
  import Card from '../report/Card.svelte';
  import Disclosure from '../report/Disclosure.svelte';
  import Mark from '../report/Mark.svelte';
  import Statement from '../report/Statement.svelte';
  import type { Workbench } from '../workbench/workbench.svelte';
  import type { Remedy } from './remedy';

  interface Props {
    bench: Workbench;
    health: Health;
    /** Absent where the statements cannot be run. */
    onremedy?: (remedy: Remedy) => void;
  }

  const { bench, health, onremedy }: Props = $props();
  const { findings, passed, unchecked } = $derived(health);
  const SEVERITIES = { critical: 'Critical', warning: 'Warning', note: 'Note' };
  const note = $derived(
    findings.length === 0 ? 'Nothing to mend' : `${plural(findings.length, 'finding')}, the most severe first`,
  );
</script>

<Card title="Findings" {note}>
  {#if findings.length > 0}
    <ol>
      {#each findings as { title, severity, evidence, threshold, source, fix, effect, files }, index (index)}
        <li class="finding">
          <div class="head">
            <p><Mark look={severity} text={SEVERITIES[severity]} /> <strong>{title}.</strong> {evidence}</p>
            {#if onremedy}
              <button
                class="button push"
                aria-label="Fix {title.toLowerCase()}…"
                onclick={() => onremedy({ title, sql: fix, effect })}
              >
                <Wrench />Fix…
              </button>
            {/if}
          </div>
          <Statement {bench} sql={fix} {title} />
          <dl class="small">
            <dt class="soft">Effect</dt>
            <dd>{effect}</dd>
            <dt class="soft">Threshold</dt>
            <dd>{threshold} <span class="soft">Source: {source}</span></dd>
          </dl>
          {#if files.length > 0}
            <Disclosure summary="Some of the files">
              <p class="line small">
                {#each files as file, at (at)}<FileLink {bench} {file} />{/each}
              </p>
            </Disclosure>
          {/if}
        </li>
      {/each}
    </ol>
    {#if bench.inspection.overview?.readOnly}
      <p class="soft small">Bergy only reads this table. Run the statements in the engine that writes it.</p>
    {/if}
  {/if}
  <Disclosure
    summary="{plural(passed.length, 'check')} passed{unchecked.length ? `, ${unchecked.length} not made` : ''}"
  >
    <table aria-label="Other checks">
      <thead><tr><th>Outcome</th><th>Check</th><th>Threshold</th><th>Source</th></tr></thead>
      <tbody>
        {#each passed as { title, threshold, source }, index (index)}
          <tr>
            <td><Mark look="good" text="Passed" /></td>
            <td>{title}</td>
            <td>{threshold}</td>
            <td>{source}</td>
          </tr>
        {/each}
        {#each unchecked as { title, reason }, index (index)}
          <tr>
            <td><Mark look="skipped" text="Not made" /></td>
            <td>{title}</td>
            <td colspan="2">{reason}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  </Disclosure>
</Card>

<style>
  .finding {
    display: grid;
    gap: 0.3125rem;
    padding: 0.5rem 0;
    border-bottom: 1px solid var(--line-soft);
  }

  .finding:first-child {
    padding-top: 0;
  }

  .head {
    display: flex;
    align-items: start;
    gap: 0.75rem;
  }

  .head button {
    flex: none;
  }

  strong {
    font-weight: 600;
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 0 0.75rem;
  }
</style>
