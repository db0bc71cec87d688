export { DEFAULT_EMBEDDING_MODEL, type LocalEmbedderOptions, localEmbedder } from "./local/local-embedder.ts";
export { DEFAULT_RERANKING_MODEL, localReranker } from "./local/local-reranker.ts";
export type { LocalModelOptions } from "./local/options.ts";
