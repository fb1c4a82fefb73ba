<script lang="ts">
  const { name }: { name: 'A' | 'B' | 'R' } = $props();
</script>

<span class={name}>{name}</span>

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    width: 1.5em;
    height: 1.5em;
    border-radius: 50%;
    background: var(--accent);
    color: var(--surface);
    font-weight: 700;
    line-height: 1;
  }

  .B {
    background: var(--violet);
  }

  .R {
    background: var(--kind-data);
  }
</style>
