/** What a model expects in front of a text, such as E5's "query: " and "passage: ". */
export interface Prefixes {
  readonly query?: string;
  readonly passage?: string;
}

/** Prefixes shape the vectors, so they belong in the embedder's id. */
export function withPrefixes(id: string, { query = "", passage = "" }: Prefixes = {}): string {
  return query || passage ? id + JSON.stringify([query, passage]) : id;
}
