import type { Evidence } from "../domain/evidence.ts";
import { ROLES } from "../domain/message.ts";
import { fold } from "../text/terms/terms.ts";
import { hashOf } from "../util/digest.ts";

/** A speaker's name and a channel in one number, so that a scan need not read any message. */
export type Voice = number;

const CHANNEL_BITS = 3;

export function voiceOf({ name, channel }: Pick<Evidence, "name" | "channel">): Voice {
  return ((name ? hashOf(fold(name)) | 1 : 0) << CHANNEL_BITS) | ROLES.indexOf(channel);
}

/** The same for all that bear one name, and 0 for no name. */
export function speakerOf(voice: Voice): number {
  return voice >> CHANNEL_BITS;
}

export function isAssistant(voice: Voice): boolean {
  return ROLES[voice & (2 ** CHANNEL_BITS - 1)] === "assistant";
}
