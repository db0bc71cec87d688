const MARKER = "[redacted password]";

const NOUN = "pass(?:word|code|phrase|wd|wort)|\\bpwd?|_pass|contraseña|mot de passe|senha|wachtwoord|пароль";
const WHICH = "(?: (?:for|to|on|at|of)(?: [\\w.'’@-]{1,40}){1,4}?)??";
const VERB = "(?:['’]s| (?:is(?: now| still)?|was|will be|to|ist|lautet|est|es|é|[-–—])):? {1,4}";
const SIGN = `["']? {0,4}(?:=>|:=|[:=]) {0,4}`;
const VALUE = `"[^"\\n]{1,128}"|'[^'\\n]{1,128}'|\`[^\`\\n]{1,128}\`|“[^”\\n]{1,128}”|\\S{1,128}`;

/** "The password for the router is …", `DB_PASSWORD=…`, "password …". */
const STATED = new RegExp(`(?<!\\[redacted |\\b1)((?:${NOUN})(?:${WHICH}(?:${VERB}|${SIGN})| ))(${VALUE})`, "gi");
const STATED_FIRST = /(?<!\S)\S{4,128}(?= (?:is|as) (?:my|our|the|your) (?:[\w-]{1,20} ){0,2}pass(?:word|code)\b)/gi;
const STATED_UNSPACED = /((?:密码|密碼|パスワード|비밀번호)[是为為は는:： ]{1,3})(?!\[redacted)[!-~]{4,128}/g;
const PIN = new RegExp(
  `((?:\\bPIN|\\b(?:[Mm]y|[Oo]ur|card|bank|phone) pin|\\b(?:CV[VC]|cv[vc])2?|security code)(?: code| number)?(?:${WHICH}(?:${VERB}|${SIGN})| ))\\d{3,8}\\b`,
  "g",
);
const PHRASE =
  /((?:passphrase|(?:seed|recovery) phrase)(?: is:?|:) {1,4})(?!(?:a|an|the|not|too|very|what|\w{2,20}ed)\b)[a-z]{2,20}(?: [a-z]{2,20}){3,23}\b/gi;

/** Replaces passwords as people state them, and leaves what they say about passwords. */
export function redactPasswords(text: string): string {
  return text
    .replace(PHRASE, `$1${MARKER}`)
    .replace(PIN, `$1${MARKER}`)
    .replace(STATED_UNSPACED, `$1${MARKER}`)
    .replace(STATED_FIRST, (value) => (looksMadeUp(value) ? MARKER : value))
    .replace(STATED, (whole: string, lead: string, written: string, offset: number, all: string) => {
      const value = written.replace(/[.,;)]{1,4}$/, "");
      const end = offset + lead.length + value.length;
      return isPassword(value, lead, all.slice(end, end + 6)) ? lead + MARKER + written.slice(value.length) : whole;
    });
}

/** Code that fetches a password, a placeholder for one, or a marker. */
const NOT_LITERAL =
  /^["'`]?(?:[<{[(]|\$[{(]|\$[A-Z_]+["'`]?$|%\(?\w*\)?s|\*+["'`]?$)|^[a-z_]+(?:\.[a-z_]+)+$|^[\w.]+[([]|\[redacted/;
/** What is said about a password, as opposed to being one. */
const DESCRIPTION =
  /^(?:[a-z]+(?:ed|ing|[ai]ble|ly)|(?:in)?(?:correct|valid|secure)|wrong|weak|strong|long|short|safe|fine|good|okay|empty|blank|null|none|undefined|true|false|string|text|varchar|password|secret|optional|mandatory|necessary|important|simple|complex|easy|hard|different|same|lost|gone|stolen|forgotten|unknown|hidden|reset|private|unique|right|here|there|below|above|what|that|this|case-sensitive|\d+-[a-z]+|(?:sha|md|argon|pbkdf|base|aes)-?\d+)$/i;
const CLAUSE_END = /^(?:[.,;)]|\s*$| *\r?\n| (?:and|but|if|so|for|now|btw)\b)/;

function isPassword(value: string, lead: string, following: string): boolean {
  if (NOT_LITERAL.test(value) || DESCRIPTION.test(value)) return false;
  if (looksMadeUp(value)) return true;
  const isJoined = /[:=>] *$| \S+ +$|['’]s $/.test(lead.replace("mot de passe", "mot"));
  if (/^["'`“].+["'`”]$/.test(value)) return isJoined;
  // `password = something` and "a password to something" are code and prose more often than secrets.
  return isJoined && !/(?: =|\bto) +$/.test(lead) && /^[\p{L}\d!?-]{4,}$/u.test(value) && CLAUSE_END.test(following);
}

/** Mixes letters with digits or symbols, as words do not. */
function looksMadeUp(value: string): boolean {
  return value.length >= 5 && /\p{L}/u.test(value) && /\d|\p{L}[!@#$%^&*+]+\p{L}|[@#$%]$/u.test(value);
}
