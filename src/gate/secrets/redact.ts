import { termsOf } from "../../text/terms/terms.ts";
import { redactCards } from "./cards.ts";
import { redactCommandPasswords } from "./commands.ts";
import { redactPasswords } from "./passwords.ts";

// No pattern here can rescan: each repeat is bounded, or stops where the next match would begin.
const PEM_LABEL = "[A-Z\\d ]{0,40}PRIVATE KEY(?: BLOCK)?-----";
const PRIVATE_KEY = new RegExp(
  `-----BEGIN ${PEM_LABEL}(?:(?:(?!-----)[^]){0,20000}-----END ${PEM_LABEL}|(?:(?:\\s|\\\\n){1,40}[\\w+/=]{16,4096}){0,400})`,
  "g",
);

/** Keys that their issuers mark with a prefix. */
const PREFIXED_KEYS = [
  /sk-(?=[\w-]{0,80}[A-Z\d])(?=[\w-]{0,40}[a-zA-Z\d]{12})[\w-]{16,}/,
  /[sr]k_(?:live|test)_\w{10,}|whsec_\w{20,}/,
  /gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{20,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/,
  /xox[abeprs]-[\w-]{10,}|xapp-\d-[\w-]{10,}/,
  /(?:hf|npm|gsk|shpat|dop_v1)_[a-zA-Z\d]{30,}|pypi-AgE[\w-]{30,}|xai-[a-zA-Z\d]{30,}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}/,
  /eyJ[\w-]{8,2000}\.[\w-]{8,20000}\.[\w-]{8,}/,
];
const PREFIXED_KEY = new RegExp(`(?<![\\w-])(?:${PREFIXED_KEYS.map(({ source }) => source).join("|")})`, "g");

/** Keys that are known by what stands before them, which is group 1. */
const INTRODUCED_KEYS = [
  /(\bBearer {1,4}|\bAuthorization["']?: {0,4}["']?(?:Basic|Token) {1,4})(?=[\w.~+/-]{0,64}[\d=])[\w.~+/-]{12,}=*/gi,
  /([?&](?:(?:access|auth|refresh)[_-]?token|token|api[_-]?key|key|sig|(?:x-amz-)?signature)=)(?=[\w%.~+/-]{0,64}\d)[\w%.~+/=-]{12,}/gi,
  /(hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  /((?:(?:api|access|secret|private|licen[cs]e|account|signing)[ _-]?key|token|secret)(?:["']? {0,4}[:=] {0,4}|(?: for(?: [\w.-]{1,30}){1,3})? is:? | )["'`]?)(?=[\w+/-]{0,64}\d)[\w+/-]{12,}(?:\.[\w+/-]{12,}){0,4}=*/gi,
];
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,256}:)(?![$<{[])[^\s/]{1,256}(?=@[\w[])/g;

/** Replaces keys, tokens, passwords and card numbers with a marker such as `[redacted key]`. */
export function redactSecrets(text: string): string {
  let redacted = text
    .replace(PRIVATE_KEY, "[redacted key]")
    .replace(PREFIXED_KEY, "[redacted key]")
    .replace(URL_PASSWORD, "$1[redacted password]");
  for (const pattern of INTRODUCED_KEYS) redacted = redacted.replace(pattern, "$1[redacted key]");
  return redactPasswords(redactCommandPasswords(redactCards(redacted)));
}

const MARKER = /\[redacted (?:key|password|card)\]/g;
/** What people call a secret, with the words that say which one: "home wifi password", "PIN for the shed". */
const LABEL =
  /(?:[\w-]{1,30}[ _]){0,3}(?:pass(?:word|code|phrase|wd)?|pin|key|token|secret|card|visa|cv[vc]|phrase|bearer)\b(?: (?:number|code))?(?: (?:for|to|on|of)(?: (?!is\b)[\w.-]{1,30}){1,3})?/gi;
const CARRIER_TERMS = new Set(termsOf("remember save note use export please new authorization"));

/** Whether, with its secret gone, a text says no more than that there was one. */
export function isOnlySecret(text: string): boolean {
  const rest = text.replace(MARKER, ",");
  return rest !== text && termsOf(rest.replace(LABEL, "")).every((term) => CARRIER_TERMS.has(term));
}
