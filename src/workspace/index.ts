export { type Probe, type ProbeInput, type ProbeResult, type Probes, probes } from "./probes.ts";
export { type AgentRun, type Reflection, type ReflectOptions, reflect, reviseStrategy } from "./reflect/reflect.ts";
export type { Revision } from "./reflect/trial.ts";
export { type Finding, type Review, reviewMemory } from "./review.ts";
export { currentStrategy, type Strategy, strategyVersions } from "./strategy.ts";
export type { WorkspaceTool } from "./tools/tool.ts";
export { type WorkspaceOptions, workspaceTools } from "./tools/tools.ts";
