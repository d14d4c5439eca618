// The API reference: a page for each class, function, interface and type.
import { plainName, readApi } from './site-api-model.mjs';
import { html } from './site-html.mjs';
import { renderMarkdown } from './site-markdown.mjs';

/** @typedef {import('./site-api-model.mjs').Item} Item */
/** @typedef {import('./site-api-model.mjs').Entry} Entry */

const kinds = { Class: 'Classes', Function: 'Functions', Interface: 'Interfaces', TypeAlias: 'Types' };
const memberKinds = { Constructor: 'Constructor', Property: 'Properties', Method: 'Methods' };

const nameOf = (/** @type {Item} */ member) => member.name ?? 'constructor';
const anchorOf = (/** @type {Item} */ member) =>
  `${member.isStatic ? 'static' : 'member'}-${nameOf(member).replace(/\W/g, '')}`;

/**
 * A doc comment's text, and its parameters and result as a list, in Markdown.
 * @param {string} comment
 */
function wordsOf(comment) {
  const text = comment.replace(/^\/\*\*|\*\/\s*$/g, '').replace(/^ \* ?/gm, '');
  const [summary, ...tags] = text.split(/^(?=@\w)/m);
  const notes = tags
    .filter((tag) => /^@(param|returns)/.test(tag))
    .map((tag) =>
      tag
        .replace(/^@param (\S+) -/, '- `$1`:')
        .replace(/^@returns/, '- Returns:')
        .trim(),
    );
  // API Extractor makes up this sentence for a constructor that has no comment.
  return { summary: summary.replace(/Constructs a new instance of the `\w+` class/, '').trim(), notes };
}

class Reference {
  /** @param {Entry[]} entries */
  constructor(entries) {
    this.entries = entries;
  }

  /**
   * A module's own names come before those of `fwgl`.
   * @param {string} name
   * @param {string} module
   * @param {boolean} [isType] A React component has the name of its class, and is no type.
   */
  find(name, module, isType = false) {
    const wanted = plainName(name).replace(/^fwgl\./, '');
    const named = this.entries.filter((entry) => entry.name === wanted && !(isType && entry.item.kind === 'Variable'));
    return named.find((entry) => entry.module === module) ?? named[0];
  }

  /**
   * Nearest first.
   * @param {Entry} entry
   * @returns {Entry[]}
   */
  basesOf({ item, module }) {
    const ranges = item.extendsTokenRanges ?? (item.extendsTokenRange ? [item.extendsTokenRange] : []);
    const bases = ranges.flatMap(({ startIndex }) => this.find(item.excerptTokens[startIndex].text, module) ?? []);
    return [...new Set(bases.flatMap((base) => [base, ...this.basesOf(base)]))];
  }

  /**
   * @param {string} target As in a comment: `Scene`, `Scene.run`, or a member of the entry that the comment is in.
   * @param {Entry} from
   */
  addressOf(target, from) {
    const [first, second] = target.split('.');
    const named = this.find(first, from.module);
    if (named && !second) return `../${named.path}`;
    const owner = second ? named : from;
    for (const { item, path } of owner ? [owner, ...this.basesOf(owner)] : []) {
      const member = item.members?.find(({ name }) => name === (second ?? first));
      if (member) return `../${path}#${anchorOf(member)}`;
    }
    return undefined;
  }

  /**
   * @param {string} text
   * @param {Entry} from
   */
  prose(text, from) {
    return renderMarkdown(
      text.replace(/\{@link\s+([\w.]+)\s*\}/g, (_, target) => {
        const address = this.addressOf(target, from);
        return address ? `[\`${target}\`](${address})` : `\`${target}\``;
      }),
    );
  }

  /**
   * A declaration, in which types are links, and then its comment.
   * @param {Item} item
   * @param {Entry} from
   */
  async describe(item, from) {
    const signature = item.excerptTokens.map(({ kind, text }) => {
      if (kind !== 'Reference') return text.replace(/^(export )?(declare )?/, '').replace(/\n\n/g, '\n');
      const target = this.find(text, from.module, true);
      // The element's base is HTMLElement under another name, which Node can import.
      if (!target) return text === 'PageElement' ? 'HTMLElement' : text;
      return html`<a href="../${target.path}">${target.name}</a>`;
    });
    const { summary, notes } = wordsOf(item.docComment);
    const declaration = html`${signature}`;
    declaration.text = declaration.text.replace(`class ${item.name}`, `class ${from.name}`);
    return html`<pre class="signature"><code>${declaration}</code></pre>${await this.prose([summary, '', ...notes].join('\n'), from)}`;
  }

  /** @param {Entry} entry */
  async members(entry) {
    const parts = [];
    for (const [kind, title] of Object.entries(memberKinds)) {
      const members = entry.item.members?.filter((member) => member.kind.startsWith(kind)) ?? [];
      if (members.length > 0) parts.push(html`<h2>${title}</h2>`);
      for (const [i, member] of members.entries()) {
        const anchor = anchorOf(member);
        const isOverload = i > 0 && anchorOf(members[i - 1]) === anchor;
        if (!isOverload && member.name) parts.push(html`<h3 id="${anchor}">${member.name}</h3>`);
        parts.push(await this.describe(member, entry));
      }
    }
    return parts;
  }

  /** @param {Entry} entry */
  inherited(entry) {
    return this.basesOf(entry).map(({ item, name, path }) => {
      const named = new Map(item.members?.filter((member) => member.name).map((member) => [anchorOf(member), member]));
      const links = [...named].map(
        ([anchor, member]) => html`<li><a href="../${path}#${anchor}">${member.name}</a></li>`,
      );
      return links.length > 0 && html`<h2>From <a href="../${path}">${name}</a></h2><ul class="names">${links}</ul>`;
    });
  }

  /** @param {Entry} entry */
  async page(entry) {
    const { item, name, module, isExported } = entry;
    const isValue = ['Class', 'Function', 'Variable'].includes(item.kind);
    const origin = isExported
      ? html`<code>import ${!isValue && 'type '}{ ${name} } from '${module}';</code>`
      : 'A base class. It cannot be imported.';
    return html`<h1>${name}</h1><p class="caption">${origin}</p>
      ${await this.describe(item, entry)}${await this.members(entry)}${this.inherited(entry)}`;
  }

  /** Those of `fwgl` by kind, and then each further module. */
  groups() {
    /** @type {Map<string, (Entry & { title: string })[]>} */
    const groups = new Map(Object.values(kinds).map((title) => [title, []]));
    for (const entry of this.entries) {
      const kind = kinds[/** @type {keyof typeof kinds} */ (entry.item.kind)] ?? 'Constants';
      const title = entry.module === 'fwgl' ? kind : entry.module;
      groups.set(title, [...(groups.get(title) ?? []), { ...entry, title: entry.name }]);
    }
    return [...groups].map(([title, links]) => ({ title, links }));
  }
}

/** @param {import('./site-pages.mjs').Site} site */
export async function writeReference(site) {
  const { introduction, entries } = await readApi();
  const reference = new Reference(entries);
  const contents = reference.groups();
  const overview = [html`<h1>API reference</h1>`, await reference.prose(wordsOf(introduction).summary, entries[0])];
  for (const { title, links } of contents) {
    const rows = [];
    for (const entry of links) {
      site.writePage(entry.path, { title: entry.name, body: await reference.page(entry), kind: 'prose api', contents });
      const [firstSentence] = wordsOf(entry.item.docComment).summary.split(/(?<=\.)\s+(?=[A-Z])/);
      rows.push(
        html`<dt><a href="../${entry.path}">${entry.name}</a></dt><dd>${await reference.prose(firstSentence, entry)}</dd>`,
      );
    }
    overview.push(html`<h2>${title}</h2><dl>${rows}</dl>`);
  }
  site.writePage('api/index.html', { title: 'API reference', body: html`${overview}`, kind: 'prose api', contents });
}
