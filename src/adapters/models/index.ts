export { DEFAULT_IMAGE_MODEL, localImageEmbedder } from "./image/local-image-embedder.ts";
export { DEFAULT_EMBEDDING_MODEL, type LocalEmbedderOptions, localEmbedder } from "./local/local-embedder.ts";
export { DEFAULT_RERANKING_MODEL, localReranker } from "./local/local-reranker.ts";
export type { LocalModelOptions } from "./local/options.ts";
export type { Prefixes } from "./prefixes.ts";
export { type AiSdkModel, fromAiSdk } from "./remote/ai-sdk.ts";
export type { EndpointOptions } from "./remote/endpoint.ts";
export { type EndpointEmbedderOptions, endpointEmbedder } from "./remote/endpoint-embedder.ts";
export { endpointLanguageModel } from "./remote/endpoint-language-model.ts";
