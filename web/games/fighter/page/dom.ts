/** One of index.html's elements. */
export function find<T extends HTMLElement = HTMLElement>(selector: string): T {
  return document.querySelector(selector) as T;
}

export function add<Tag extends keyof HTMLElementTagNameMap>(parent: Element, tag: Tag): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(document.createElement(tag));
}
