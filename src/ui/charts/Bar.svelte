<!-- A share, drawn beside the figure that says the same. -->
<script lang="ts">
  const { value, of, color = 'var(--accent)' }: { value: number; of: number; color?: string } = $props();
</script>

<span class="track" aria-hidden="true">
  {#if value > 0 && of > 0}<span style:width="{Math.min(100, (100 * value) / of)}%" style:background={color}
    ></span>{/if}
</span>

<style>
  span {
    display: block;
    height: 0.5rem;
    border-radius: 0.25rem;
  }

  .track {
    min-width: 3rem;
    background: var(--line);
  }

  .track span {
    min-width: 3px;
    transition: width 0.4s;
  }
</style>
