import { LIMITS } from "../../domain/limits.ts";
import { skipped } from "../events.ts";
import { linesOf } from "../input/lines.ts";
import { refDigest } from "../turns/refs.ts";
import { roleNamed } from "../turns/roles.ts";
import type { Found } from "../turns/turn.ts";
import { type Stamp, stampOf } from "./whatsapp-stamp.ts";

/**
 * The sender before the colon. A system notice can have a colon too, but only inside quotes or after a whole sentence.
 */
const SENDER = /^([^:："“”„«»「\n]{1,60}?)\s?(?::(?:\s|$)|：)/;
const MARKS = /[\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
/**
 * What the app writes in any language: angle brackets for media or an edit, and a file name with a remark for a file.
 */
const ASIDE =
  /^<[\p{L}\p{M}][^<>\n]{1,200}>$|(?<=\s|\u200e)\u200e?<(?:\p{Lu}[\p{L}\p{M}]*(?: [\p{L}\p{M}]+){1,6}|[\p{Lo}\p{M} ]{5,40})[.。]?>$|^\u200e?(?:[A-Z]{3}-\d{8}-WA\d+\.\w{2,5}|[^\n]{1,150}\.(?:pdf|vcf|docx?|xlsx?|pptx?|zip|txt|csv)) \([\p{L}\p{M} ]{3,30}\)(?=\n|$)/gu;
/** Messages that are copied out of another chat keep their times and senders. */
const PASTED = /^\u200e?\[(?=[^\]\n]*\d[/.-]\d)(?=[^\]\n]*\d[:.]\d\d)[^\]\n]{8,30}\] [^:\n]{1,60}: [\s\S]*/m;
/** Android gives these no mark of any kind, so they are known only by their wording. */
const UNMARKED = new RegExp(
  `^(?:${[
    "null|(?:image|video|audio|sticker|GIF|document) omitted|Missed (?:group )?(?:voice|video) call|Waiting for this message.*",
    "This message was deleted|You deleted this message|Messages and calls are end-to-end encrypted.*",
    "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|Verpasster (?:Sprach|Video)anruf",
    "Se eliminó este mensaje|Este mensaje fue eliminado|Eliminaste este mensaje|(?:Llamada(?: de voz)?|Videollamada) perdida",
    "Ce message a été supprimé|Vous avez supprimé ce message|Appel (?:vocal|vidéo) manqué",
    "(?:Es[st]a m|M)ensagem (?:foi )?apagada|Você apagou es[st]a mensagem|(?:Chamada|Ligação) de (?:voz|vídeo) perdida",
    "Questo messaggio è stato eliminato|Hai eliminato questo messaggio|Dit bericht is verwijderd|(?:U|Je) he(?:bt|eft) dit bericht verwijderd",
    "Данное сообщение удалено|Вы удалили данное сообщение|Bu mesaj silindi|Bu mesajı sildiniz|Pesan ini (?:telah )?dihapus|Anda menghapus pesan ini",
  ].join("|")})\\.?$`,
);

/** Whether the text is a WhatsApp export. Log levels or chat roles in place of senders' names mean that it is not. */
export function isWhatsApp(head: string): boolean {
  const lines = head.split("\n", 5000).filter((line) => line.trim() !== "");
  const senders = lines.flatMap((line) => SENDER.exec(stampOf(line)?.rest ?? "")?.[1] ?? []);
  const isLabel = (sender: string): boolean =>
    /^(?:INFO|DEBUG|WARN|ERROR|<)/.test(sender) || roleNamed(sender) !== undefined;
  const isTranscript = senders.some((sender) => /^(?:user|assistant|human|ai)$/i.test(sender));
  return lines.slice(0, 3).some(stampOf) && !isTranscript && senders.filter(isLabel).length < senders.length / 2;
}

/** The text of "Export chat". A message goes on until the next line that has a date in the same style. */
export async function* readWhatsApp(text: AsyncIterable<string>, name: string): AsyncGenerator<Found> {
  yield { type: "format", format: "whatsapp", file: name };
  let open: (Stamp & { readonly where: string; readonly isMarked: boolean; more: string }) | undefined;
  let [number, madeUpSession] = [0, ""];
  const close = ({ rest, more, time, where, isMarked }: NonNullable<typeof open>): Found => {
    const [label, sender] = SENDER.exec(rest) ?? [];
    const content = label ? spokenIn(rest.slice(label.length) + more, isMarked) : undefined;
    if (sender === undefined || content === undefined) return skipped(where, "a notice from the app, not a message");
    madeUpSession ||= `chat-${refDigest(time, content).slice(0, 12)}`;
    return { type: "turn", where, time, content, madeUpSession, name: sender.replace(MARKS, "").replace(/^~\s?/, "") };
  };
  for await (const lines of linesOf(text, name)) {
    for (const line of lines) {
      const [stamp, where] = [stampOf(line.trimEnd()), `${name} line ${++number}`];
      if (stamp && stamp.isBracketed === (open ?? stamp).isBracketed) {
        if (open) yield close(open);
        open = { ...stamp, where, isMarked: line.startsWith("\u200e"), more: "" };
      } else if (!open && line.trim() !== "") yield skipped(where, "no speaker");
      // Past the limit the message will be skipped, so there is no need to keep more.
      else if (open && open.more.length <= 2 * LIMITS.messageCharacters) open.more += `\n${line.trimEnd()}`;
    }
  }
  if (open) yield close(open);
}

/** iPhones put a left-to-right mark before all that the app wrote, and before a line that has an attachment. */
function spokenIn(body: string, hasAttachment: boolean): string | undefined {
  const text = body.trim();
  if (/^\u200e(?!@)/.test(text) && !/\.\w{2,5} \(.*\)\n/.test(text)) return undefined;
  const caption = hasAttachment ? text.replace(/(?:^.*\.\w{2,5} • )?\u200e[\s\S]*/, "") : text;
  const own = caption.replace(ASIDE, "").replace(MARKS, "").trim();
  return own === "" || UNMARKED.test(own) ? undefined : own.replace(PASTED, (pasted) => pasted.replace(/^/gm, "> "));
}
