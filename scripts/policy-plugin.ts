import type { Plugin } from 'vite';

/**
 * The page's Content-Security-Policy. A worker takes its policy from its own response and not from the page, so
 * compiled loops and WebAssembly run there, and only there.
 */
const POLICY: Readonly<Record<string, string>> = {
  'default-src': "'none'",
  'script-src': "'self'",
  'worker-src': "'self'",
  // The editor and the charts add style sheets. These can load nothing from another site.
  'style-src': "'self' 'unsafe-inline'",
  'img-src': "'self' data:",
  'manifest-src': "'self'",
  // A lesson may lie on any host that the user names.
  'connect-src': '*',
  'base-uri': "'none'",
  'form-action': "'none'",
};

/** Vite's client listens on a socket, and waits for a restarted server in a worker of its own. */
const DEVELOPMENT: typeof POLICY = { ...POLICY, 'connect-src': '* ws:', 'worker-src': "'self' blob:" };

/** Puts the policy in the page itself, because a static host sends no special headers. */
export function contentSecurityPolicy(): Plugin {
  return {
    name: 'bergy-policy',
    transformIndexHtml(html, { server }) {
      const directives = Object.entries(server ? DEVELOPMENT : POLICY).map((directive) => directive.join(' '));
      const tag = `<meta http-equiv="Content-Security-Policy" content="${directives.join('; ')}" />`;
      return html.replace(/<meta charset[^>]*>/, (charset) => `${charset}\n    ${tag}`);
    },
  };
}
