/** Past any of these a call is refused whole, before anything is written. */
export const LIMITS = {
  messageCharacters: 1_000_000,
  /** How many better matches a search fetches and finds refused, by policy or by a filter with no index, before it gives up. */
  refusedMatches: 16_000,
  /** How many of the latest memories a profile or a recap chooses among. A profile also has as many of the latest rules and limits. */
  overviewMemories: 5000,
  messagesPerCall: 10_000,
  charactersPerCall: 20_000_000,
  queryCharacters: 100_000,
  /** Tenant, subject, session, speaker and ref. */
  nameCharacters: 512,
  originCharacters: 4096,
  metadataCharacters: 16_384,
  metadataDepth: 8,
  /** Purposes, citations and the like. */
  listLength: 100,
  /** Subjects whose shared memory one recall draws on. */
  sharedSubjects: 8,
  /** Examples of the application's own, and again those that a tenant's feedback makes, of which the latest count. */
  ownExamples: 2000,
  /** The subjects in a tenant whose feedback counts as examples. The latest to give any count. */
  teachingSubjects: 100,
  /** The memories of a subject whose cues count. The latest to get any count. */
  cuedMemories: 500,
  proposalCharacters: 4000,
  noteCharacters: 8_000_000,
  noteDepth: 64,
  recentTurns: 1000,
  /** For each tenant. */
  deferredEntries: 20_000,
  requestBytes: 25_000_000,
  pageSize: 1000,
  budgetTokens: 1_000_000,
} as const;
