<script lang="ts">
  // A bergy bit. Its waterline is at y = 45.
</script>

<svg viewBox="0 0 120 125" aria-hidden="true">
  <path d="M14 45 30 24l9 5L58 4l15 15 7-3 26 29z" fill="var(--ice)" />
  <path d="M14 45 30 24l3 21zM39 29 58 4l-4 24 8 17H36z" fill="var(--ice-lit)" />
  <path d="m58 4 15 15 5 26H62l-8-17zM80 16l26 29H90z" fill="var(--ice-shaded)" />
  <g fill="#62cdee">
    <path d="M12 46h96l7 20-17 30-30 27-24-12-28-24L5 63z" opacity="0.2" />
    <path d="M12 46h50L40 76 5 63z" opacity="0.3" />
    <path d="m62 46 22 36-16 41-28-47z" opacity="0.16" />
    <path d="M62 46h46L84 82zM40 76l4 35-28-24z" opacity="0.09" />
  </g>
</svg>

<style>
  svg {
    display: block;
    width: 100%;
  }
</style>
