<script lang="ts">
  import Dialog from '../common/Dialog.svelte';
  import { MOD } from '../common/keys';

  const { onclose }: { onclose: () => void } = $props();

  const GROUPS = {
    Editor: [
      ['Run the selection, or the statement at the cursor', `${MOD}+Enter`],
      ['Run every statement', `${MOD}+Shift+Enter`],
      ['Cancel', 'Esc'],
      ['Complete a name', 'Ctrl+Space'],
      ['Comment lines out', `${MOD}+/`],
      ['Find and replace', `${MOD}+F`],
      ['Close the tab that has the focus', 'Delete'],
    ],
    Rows: [
      ['Go to the first or the last cell', `${MOD}+Home / End`],
      ['Select cells', 'Shift+Arrows'],
      ['Copy the selection', `${MOD}+C`],
      ['View a whole value', 'Enter'],
    ],
    Snapshots: [
      ['Move every view to the snapshot', 'Enter'],
      ['Open its menu', 'Shift+F10'],
    ],
    Everywhere: [
      ['Move between panes', 'Tab'],
      ['Move in a tree, a list or the rows', 'Arrows'],
    ],
  };
</script>

<Dialog title="Keyboard shortcuts" width={32} {onclose}>
  {#each Object.entries(GROUPS) as [title, shortcuts] (title)}
    <h3 class="caption">{title}</h3>
    <dl>
      {#each shortcuts as [action, keys] (action)}
        <dt>{action}</dt>
        <dd>
          {#each keys.split('+') as key (key)}<kbd>{key}</kbd>{/each}
        </dd>
      {/each}
    </dl>
  {/each}
</Dialog>

<style>
  h3 {
    margin: 1rem 0 0.375rem;
  }

  dl {
    display: grid;
    grid-template-columns: 1fr auto;
    gap: 0.375rem 1rem;
  }

  dd {
    display: flex;
    justify-content: end;
    gap: 0.1875rem;
  }
</style>
