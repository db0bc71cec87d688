const HAS_AUTHORITY = /^[a-z][a-z\d+.-]*:\/\//i;

/** The URL that an origin is, if it is one. Names such as "crm" or "tool:mail" are not. */
export function urlOf(origin: string): URL | undefined {
  return HAS_AUTHORITY.test(origin) && URL.canParse(origin) ? new URL(origin) : undefined;
}

/** Why a policy cannot name this origin, if it cannot. */
export function originProblem(pattern: string): string | undefined {
  const url = urlOf(pattern);
  if (!url && pattern.includes("://")) return "is not a valid URL";
  if (url && (url.username || url.password || url.search || url.hash)) {
    return "must have only a scheme, a host and a path";
  }
  const rest = url ? url.host.replace(/^\*\.(?=.+\.)/, "") + url.pathname : pattern;
  return rest.includes("*") ? 'may use "*" only for subdomains, as in https://*.example.com' : undefined;
}

/**
 * A name matches exactly. A URL matches by scheme, host and whole path segments, after parsing, so that neither
 * `wiki.example.com.evil.test` nor `wiki.example.com@evil.test` nor `/docs/../uploads` passes for what it resembles.
 */
export function matchesOrigin(pattern: string, origin: string | undefined): boolean {
  if (origin === undefined) return false;
  const [wanted, url] = [urlOf(pattern), urlOf(origin)];
  if (!wanted || !url) return pattern === origin;
  const sameHost = wanted.host.startsWith("*.") ? url.host.endsWith(wanted.host.slice(1)) : url.host === wanted.host;
  if (url.protocol !== wanted.protocol || !sameHost) return false;
  const folder = wanted.pathname.replace(/\/$/, "");
  // Some servers decode an escaped slash, or drop ";…", before they resolve "..".
  const mayClimb = /(?:\.|%2e){2}(?:%2f|%5c|;)|(?:%2f|%5c)(?:\.|%2e){2}/i.test(url.pathname);
  return folder === "" || (!mayClimb && `${url.pathname}/`.startsWith(`${folder}/`));
}
