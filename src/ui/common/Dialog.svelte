<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** In rem. */
    width?: number;
    /** It takes the window's height whatever it holds, and its content scrolls by itself. */
    tall?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, width = 38, tall = false, onclose, children }: Props = $props();
  const id = $props.id();
  let dialog: HTMLDialogElement;

  $effect(() => {
    const opener = document.activeElement;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-first-focus]')?.focus();
    return () => {
      // The browser gives the focus back to the opener when a dialog is closed, but not when it is removed.
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
    };
  });
</script>

<dialog bind:this={dialog} class={{ tall }} aria-labelledby={id} style:width="{width}rem" {onclose}>
  <div class="title">
    <h2 {id} class="clip">{title}</h2>
    <button class="button icon push" aria-label="Close" onclick={() => dialog.close()}><X /></button>
  </div>
  {@render children()}
</dialog>

<style>
  dialog {
    max-width: calc(100vw - 2rem);
    max-height: calc(100dvh - 2rem);
    padding: 1rem 1.375rem 1.375rem;
    border: 1px solid light-dark(var(--line), var(--line-strong));
    border-radius: 1rem;
    background: var(--surface);
    color: inherit;
    box-shadow: 0 1.5rem 4rem #04121f59;
  }

  .tall[open] {
    display: flex;
    flex-direction: column;
    height: 56rem;
  }

  dialog::backdrop {
    background: light-dark(#06192b80, #01060cb3);
  }

  .title {
    display: flex;
    align-items: center;
    margin: 0 -0.5rem 0.5rem 0;
  }

  h2 {
    font-size: 1.0625rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
</style>
