export { type Probe, type ProbeInput, type ProbeResult, type Probes, probes } from "./probes.ts";
export { type Finding, type Review, reviewMemory } from "./review.ts";
export { currentStrategy, type Strategy, strategyVersions } from "./strategy.ts";
export type { WorkspaceTool } from "./tools/tool.ts";
export { type WorkspaceOptions, workspaceTools } from "./tools/tools.ts";
