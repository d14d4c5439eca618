import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';

const withoutCode = (text) => text.replace(/^```.*?^```/gms, '');

/** As GitHub names them. */
function anchorsIn(text) {
  const uses = new Map();
  return Array.from(withoutCode(text).matchAll(/^#+ (.*)/gm), ([, heading]) => {
    const words = heading.replace(/\]\(.*?\)/g, '').toLowerCase();
    const name = words.replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
    const count = uses.get(name) ?? 0;
    uses.set(name, count + 1);
    return count ? `${name}-${count}` : name;
  });
}

/** The links of a package's Markdown that lead to no file of it, or to no heading. `has` says which files count. */
export function deadLinks(folder, has = () => true) {
  const read = (file) => readFileSync(join(folder, file), 'utf8');
  const pages = ['.', 'docs'].flatMap((each) => readdirSync(join(folder, each)).map((name) => posix.join(each, name)));
  return pages
    .filter((page) => page.endsWith('.md') && has(page))
    .flatMap((page) =>
      Array.from(withoutCode(read(page)).matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)]*))?\)/g)).flatMap(
        ([link, path, anchor]) => {
          const target = path ? posix.join(posix.dirname(page), decodeURI(path)) : page;
          const exists = has(target) && existsSync(join(folder, target));
          return exists && (!anchor || anchorsIn(read(target)).includes(anchor)) ? [] : `${page}: ${link.slice(2, -1)}`;
        },
      ),
    );
}
