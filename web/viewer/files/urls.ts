// URL helpers. A "path" is as a disk spells it, and an "href" is absolute and percent-encoded.

export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

export function decodePath(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** An invalid address is returned as it is, for the loader to report. */
export function absolute(address: string, base = document.baseURI): string {
  try {
    return new URL(address, base).href;
  } catch {
    return address;
  }
}

export function isHttpUrl(address: string): boolean {
  return /^https?:/i.test(address);
}

export function withoutHash(href: string): string {
  return href.split('#')[0];
}

export function folderOf(href: string): string {
  return href.replace(/[?#].*/s, '').replace(/[^/]*$/, '');
}

export function fileNameOf(href: string): string {
  return decodePath(href.replace(/[?#].*/s, '').replace(/.*\//s, ''));
}

/** With no extension. */
export function stemOf(href: string): string {
  return fileNameOf(href).replace(/\.\w+$/, '') || 'scene';
}

export function commonFolder(hrefs: string[]): string {
  return hrefs.map(folderOf).reduce((common, other) => {
    while (!other.startsWith(common)) common = common.replace(/[^/]*\/$/, '');
    return common;
  });
}

/** The URL of `to`, relative to the file at `from`. */
export function relativeUrl(to: string, from: string): string {
  const common = commonFolder([to, from]);
  return (
    folderOf(from)
      .slice(common.length)
      .replace(/[^/]*\//g, '../') + to.slice(common.length)
  );
}

/** The canonical form of an address: relative if it is under the page's folder, and otherwise absolute. */
export function shortAddress(address: string): string {
  const [href, page] = [absolute(address), folderOf(document.baseURI)];
  return href.startsWith(page) ? href.slice(page.length) : href;
}
