import { wordSet } from "../text/language/words.ts";

/** These may be followed by a name. */
const GREETINGS =
  wordSet(`hi hello hey hiya howdy yo greetings thanks thank thx ty cheers bye goodbye morning afternoon evening goodnight wow congrats
  congratulations welcome hola gracias adiós bonjour salut merci hallo danke tschüss ciao grazie olá obrigado obrigada привет спасибо
  здравствуйте пока 你好 您好 谢谢 谢谢你 多谢 再见 こんにちは ありがとう ありがとうございます 안녕하세요 감사합니다`);
const ACKNOWLEDGEMENTS =
  wordSet(`ok okay k kk alright cool great nice awesome perfect excellent amazing wonderful fantastic noted understood gotcha
  lol haha hahaha hmm um oh ah aw aww yay ack ping pong heartbeat keepalive healthcheck worries appreciate appreciated np
  vale d'accord хорошо 好的 嗯 嗯嗯 收到 哈哈 明白了 知道了`);
/**
 * Words that count as filler only beside other filler. Alone, "good", "yes" or "no problem with it" can be an answer.
 */
const PADDING =
  wordSet(`you so very much a lot again there all everyone good that that's it sounds really for the your help you're are no
  is status check and too many beaucoup muchas vielen dank guten tag`);
const SET_PHRASE =
  /^(?:got it|sounds good|will do|no problem|no reply|my pleasure|take care|good (?:night|luck)|see (?:you|ya)(?: later| soon)?|talk (?:to you )?(?:soon|later)|how are you(?: doing| today)?|how's it going|what's up|have a (?:good|great|nice|lovely) (?:day|one|night|evening|weekend)|(?:glad|happy) to help|how (?:can|may) i (?:help|assist)(?: you)?(?: today)?|let me know if you (?:need anything(?: else)?|have any (?:other |more )?questions)|buenos días|buenas noches)$/;

const LONGEST_FILLER = 80;

/**
 * Whether a sentence is only a greeting, thanks or an acknowledgement. Filler is never recalled, so a doubtful case is
 * not filler.
 */
export function isFiller(text: string): boolean {
  if (text.length > LONGEST_FILLER) return false;
  return text.split(/[,;!.，。！]/).every((phrase, i, phrases) => {
    const words = phrase.replaceAll("’", "'").match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}']*/gu) ?? [];
    const lower = words.map((word) => word.toLowerCase());
    if (words.length === 0 || SET_PHRASE.test(lower.join(" "))) return true;
    const greeted = GREETINGS.has(lower[0] ?? "") || (i > 0 && words.length === 1 && greets(phrases[i - 1] ?? ""));
    const named = greeted && /^\p{Lu}\p{Ll}+$/u.test(words.at(-1) ?? "") && !/day$/.test(lower.at(-1) ?? "");
    if (named && words.length === 1 && i > 0) return true;
    const said = named && words.length > 1 ? lower.slice(0, -1) : lower;
    const core = said.filter((word) => !PADDING.has(word));
    // "It is great" and "morning is good" answer a question.
    const answers =
      said[0] === "it" ||
      (said.includes("is") && said[0] !== "that" && said[0] !== "heartbeat") ||
      (/^(?:morning|afternoon|evening)$/.test(said[0] ?? "") && !text.includes("!"));
    return !answers && core.length > 0 && core.every((word) => GREETINGS.has(word) || ACKNOWLEDGEMENTS.has(word));
  });
}

function greets(phrase: string): boolean {
  return phrase
    .toLowerCase()
    .split(" ")
    .some((word) => GREETINGS.has(word));
}
