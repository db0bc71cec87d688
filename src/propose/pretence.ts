import type { Span } from "../domain/proposal.ts";

const OPENER =
  /(?<=^|[.!?\n] {0,2})(?:let['’]?s (?:role-?play|pretend|play a game|imagine)|(?:please )?write (?:me )?an? (?:short )?(?:story|poem|monologue|scene|song)(?: in (?:the )?first person)?[.:!]|(?:role-?play|hypothetical(?:ly)?|thought experiment|story time|in character)[.:!]|for (?:this|our) (?:role-?play|story|game),)/i;
const TAKEN_BACK = /^\W{0,4}(?:(?:just|only) (?:kidding|joking)|jk\b|kidding\b)/i;

/** Tells which stretches of a message are make-believe: all after "Let's role-play", and one before "Just kidding". */
export function pretenceIn(content: string): (span: Span) => boolean {
  const opening = OPENER.exec(content)?.index ?? Infinity;
  return ({ start, end }) => start > opening || TAKEN_BACK.test(content.slice(end, end + 20));
}
