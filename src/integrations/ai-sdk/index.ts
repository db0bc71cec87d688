export { type MemoryMiddlewareOptions, memoryMiddleware } from "./middleware.ts";
export { type MemoryToolsOptions, memoryTools } from "./tools.ts";
