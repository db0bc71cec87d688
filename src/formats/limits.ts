export const IMPORT_LIMITS = {
  /** One JSON record, CSV row or line. A JSON object is read in parts from here on, and skipped at twice this. */
  recordCharacters: 32_000_000,
  jsonDepth: 100,
  /** How much of a file its encoding is told from. */
  encodingBytes: 8_000_000,
  documentCharacters: 32_000_000,
  /** A longer section is split between paragraphs. */
  sectionCharacters: 20_000,
  pdfBytes: 200_000_000,
  /** Zips and gzips inside one another. */
  archiveDepth: 3,
  archiveEntries: 200_000,
  /** Archives may expand to this many bytes, or to `expansionRatio` times their size if that is more. */
  expandedBytes: 1_000_000_000,
  expansionRatio: 200,
  /** How far to read ahead for what settles an ambiguity. */
  lookaheadMessages: 100_000,
  lookaheadCharacters: 50_000_000,
} as const;
