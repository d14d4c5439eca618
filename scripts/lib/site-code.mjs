// Colours for the code that the site shows.
import { html } from './site-html.mjs';

const keywords =
  'async await break class const continue else export extends false for from function if import in inout let new null ' +
  'of return struct throw true try catch typeof uniform void while';

// Each group's name is the class of what it matches.
const scriptTokens = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[\s\S]*?\*\/)/.source,
    /(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`)/.source,
    `(?<keyword>(?<!\\.)\\b(?:${keywords.replaceAll(' ', '|')})\\b)`,
    /(?<number>\b\d[\d_.]*)/.source,
    /(?<name>\b[A-Z]\w*)/.source,
  ].join('|'),
  'g',
);
const markupTokens =
  /(?<comment><!--[\s\S]*?-->)|(?<script>(?<=<script[^>]*>)[\s\S]+?(?=<\/script>))|(?<keyword>(?<=<\/?)[\w-]+)|(?<string>(?<==)"[^"]*")|(?<name>[\w-]+(?=="))/g;
const shellTokens = /(?<comment>#.*)/g;

/** @type {Record<string, RegExp>} */
const tokensOf = Object.fromEntries([
  ...['js', 'mjs', 'ts', 'tsx', 'json', 'glsl', 'hpp', 'cpp'].map((language) => [language, scriptTokens]),
  ...['html', 'xml'].map((language) => [language, markupTokens]),
  ['sh', shellTokens],
]);

/**
 * @param {string} code
 * @param {RegExp | undefined} tokens
 * @returns {unknown[]}
 */
function colour(code, tokens) {
  const pieces = [];
  let end = 0;
  for (const { 0: text, index, groups = {} } of tokens ? code.matchAll(tokens) : []) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined);
    pieces.push(code.slice(end, index));
    pieces.push(kind === 'script' ? colour(text, scriptTokens) : html`<span class="${kind}">${text}</span>`);
    end = index + text.length;
  }
  return [...pieces, code.slice(end)];
}

/**
 * It takes the focus, so that keys can scroll it.
 * @param {string} code
 * @param {string} [language] A file's extension.
 */
export function codeBlock(code, language = '') {
  return html`<pre tabindex="0"><code>${colour(code.trimEnd(), tokensOf[language])}</code></pre>`;
}
