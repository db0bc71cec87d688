export type { ImageEmbedder } from "../ports/image-embedder.ts";
export type { Attempt, AttemptFeedback, AttemptInput } from "./experience/attempts.ts";
export { type Experience, type ExperienceOptions, experience } from "./experience/experience.ts";
export type { Lessons, SimilarAttempt } from "./experience/lessons.ts";
export type { Evaluator, Replay } from "./experience/replay.ts";
export type { Witness } from "./objects/evidence.ts";
export { type ImageOptions, type Images, images, type MessageWithImages, type StoredImage } from "./objects/images.ts";
export type { Instance, ObservationInput, Sighting } from "./objects/instance.ts";
export { type Objects, objects } from "./objects/objects.ts";
export type { RankedInstance, Resolution } from "./objects/resolve.ts";
export { type Probe, type ProbeInput, type ProbeResult, type Probes, probes } from "./probes.ts";
export { type AgentRun, type Reflection, type ReflectOptions, reflect, reviseStrategy } from "./reflect/reflect.ts";
export type { Revision } from "./reflect/trial.ts";
export { type Finding, type Review, reviewMemory } from "./review.ts";
export { currentStrategy, type Strategy, strategyVersions } from "./strategy.ts";
export type { WorkspaceTool } from "./tools/tool.ts";
export { type WorkspaceOptions, workspaceTools } from "./tools/tools.ts";
export type { PlanStep, Scratchpad, Task } from "./working/scratchpad.ts";
export {
  type Turn,
  type WorkingContext,
  type WorkingContextOptions,
  type WorkingMemory,
  workingMemory,
} from "./working/working-memory.ts";
