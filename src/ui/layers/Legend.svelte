<script lang="ts">
  import FileKind from '../inspect/FileKind.svelte';
</script>

<div class="soft" role="group" aria-label="Legend">
  <ul>
    <li><FileKind kind="manifest" />manifest</li>
    <li><FileKind kind="data" />data</li>
    <li>
      <FileKind kind="position-deletes" /><FileKind kind="deletion-vector" /><FileKind kind="equality-deletes" />deletes
    </li>
    <li><span class="applies">⇢</span>applies to</li>
  </ul>
  <ul>
    <li><span class="sample added">+</span>added</li>
    <li><span class="sample"></span>reused</li>
    <li><span class="sample dropped">−</span>dropped</li>
    <li><span class="sample earlier"></span>earlier</li>
  </ul>
</div>

<style>
  div,
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 0.125rem 0.75rem;
    font-size: 0.6875rem;
  }

  li {
    display: flex;
    align-items: center;
    gap: 0.25rem;
  }

  .sample {
    width: 0.8125rem;
    height: 0.8125rem;
    border: 1px solid var(--line-strong);
    border-radius: 0.25rem;
    line-height: 0.6875rem;
    text-align: center;
  }

  .added,
  .dropped {
    border-color: transparent;
    border-radius: 50%;
    background: var(--good);
    color: var(--surface);
    font-weight: 700;
  }

  .dropped {
    background: var(--bad);
  }

  .earlier {
    border-style: dotted;
  }

  .applies {
    color: var(--kind-position-deletes);
  }
</style>
