<!-- A verdict, told by a word, an icon and a colour. -->
<script lang="ts" module>
  import Check from '@lucide/svelte/icons/check';
  import CircleSlash from '@lucide/svelte/icons/circle-slash';
  import Info from '@lucide/svelte/icons/info';
  import Minus from '@lucide/svelte/icons/minus';
  import OctagonAlert from '@lucide/svelte/icons/octagon-alert';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Plus from '@lucide/svelte/icons/plus';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';

  const LOOKS = {
    good: { icon: Check, tone: 'good' },
    added: { icon: Plus, tone: 'good' },
    dropped: { icon: Minus, tone: 'bad' },
    changed: { icon: Pencil, tone: 'warm' },
    skipped: { icon: CircleSlash, tone: 'quiet' },
    note: { icon: Info, tone: 'plain' },
    warning: { icon: TriangleAlert, tone: 'warm' },
    critical: { icon: OctagonAlert, tone: 'bad' },
  };

  export type Look = keyof typeof LOOKS;
</script>

<script lang="ts">
  const { look, text }: { look: Look; text: string } = $props();
  const { icon: Icon, tone } = $derived(LOOKS[look]);
</script>

<span class="chip {tone}"><Icon />{text}</span>

<style>
  .chip {
    flex: none;
    max-width: none;
    vertical-align: middle;
  }

  .good {
    background: var(--good-soft);
    color: var(--good);
  }

  .warm {
    background: var(--warm-soft);
    color: var(--warm);
  }

  .bad {
    background: var(--bad-soft);
    color: var(--bad);
  }

  .quiet {
    background: var(--line-soft);
    color: var(--ink-soft);
  }
</style>
