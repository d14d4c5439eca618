// Syntax highlighting for the site, done as it is built.
import hljs from 'highlight.js';
import { Html, html } from './site-html.mjs';

/**
 * It takes the focus, so that keys can scroll it.
 * @param {string} code
 * @param {string} [language] A file's extension. Code in an unknown language is left plain.
 */
export function codeBlock(code, language = '') {
  const { value } = hljs.highlight(code.trimEnd(), { language: hljs.getLanguage(language) ? language : 'text' });
  return html`<pre tabindex="0"><code>${new Html(value)}</code></pre>`;
}
