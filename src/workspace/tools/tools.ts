import type { Access, ScopedMemory } from "../../index.ts";
import { readTools } from "./read.ts";
import type { Desk, WorkspaceTool } from "./tool.ts";
import { writeTools } from "./write.ts";

export interface WorkspaceOptions {
  /** The name that the agent's writes are saved under, and can be revoked by. */
  readonly proposer?: string;
  /** Who the agent reads as. It sees, and can cite, only what policy lets this reader see. */
  readonly access?: Access;
  /** Leaves out the tools that write. */
  readonly readOnly?: boolean;
  /** Called with the ids of the messages whose words a tool has shown. */
  readonly onRead?: Desk["onRead"];
}

const WORKSPACE_PROPOSER = "workspace@1";

/** Tools with which an agent reads one subject's memory and organises it. Each write goes through the gate. */
export function workspaceTools(scope: ScopedMemory, options: WorkspaceOptions = {}): WorkspaceTool[] {
  const { proposer = WORKSPACE_PROPOSER, access, readOnly, onRead = (): void => {} } = options;
  // The agent is named in the audit trail, so that its own look-ups are not taken for use.
  const desk: Desk = { scope, proposer, onRead, access: { ...access, actor: { id: proposer, ...access?.actor } } };
  return [...readTools(desk), ...(readOnly ? [] : writeTools(desk))];
}
