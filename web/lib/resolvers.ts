// A load's `resolve` option travels with its URL objects: each URL that is derived from one inherits it. So it reaches
// files that are fetched long after the load, while the URLs themselves, which are saved and shown, hold no token.

/**
 * Given the absolute address of a file, says where to fetch it from: an address, or a `Request` with its headers.
 * @public
 */
export type Resolver = (address: string) => string | URL | Request | Promise<string | URL | Request>;

const resolvers = new WeakMap<URL, Resolver>();
const numbers = new WeakMap<Resolver, number>();
let lastNumber = 0;

export function resolverOf(url: URL): Resolver | undefined {
  return resolvers.get(url);
}

/** A data URL is not fetched from anywhere, and so has none. */
export function withResolver(url: URL, resolver: Resolver | undefined): URL {
  if (resolver && url.protocol !== 'data:') resolvers.set(url, resolver);
  return url;
}

/**
 * For caches. Another resolver may give another file for the same address, or have no right to it. No URL has a line
 * break, so engine/formats/xml/writer/url_resolver.cpp can tell where the address ends.
 */
export function cacheKeyOf(url: URL): string {
  const resolver = resolvers.get(url);
  if (!resolver) return url.href;
  if (!numbers.has(resolver)) numbers.set(resolver, ++lastNumber);
  return `${url.href}\n${numbers.get(resolver)}`;
}
