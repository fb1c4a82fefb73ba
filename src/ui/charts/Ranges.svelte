<!-- One line for each range. A staircase means that they do not overlap. -->
<script lang="ts">
  const { ranges, label }: { ranges: { from: number; to: number }[]; label: string } = $props();
  const THINNEST = 0.015;
  const outline = $derived(
    ranges
      .map(({ from, to }, index) => {
        const width = Math.max(THINNEST, to - from);
        return `M${Math.min(from, 1 - THINNEST)} ${index + 0.15}h${width}v0.7h${-width}z`;
      })
      .join(''),
  );
</script>

<svg viewBox="0 0 1 {Math.max(4, ranges.length)}" preserveAspectRatio="none" role="img" aria-label={label}>
  <path d={outline} />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    height: 3.25rem;
    padding: 0.25rem;
    border-radius: var(--radius-small);
    background: var(--surface-soft);
    fill: var(--accent);
  }
</style>
