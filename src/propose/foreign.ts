import { type Kind, type Proposal, SELF } from "../domain/proposal.ts";

type Reading = Pick<Proposal, "kind" | "mood" | "about">;

/** Matches cues at the start of a word. Chinese and Japanese ones match anywhere. */
function cues(...lists: string[]): RegExp {
  return new RegExp(`(?<![a-zà-ÿа-яё])(?:${lists.join("|")})`, "i");
}

const FOREIGN_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Thai}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]/u;
const FOREIGN_WORD = cues(
  "(?:yo|soy|tengo|estoy|vivo|trabajo|gustan?|encantan?|prefiero|siempre|nunca|puedo|odio|que|una|los|las|mi|por|para",
  "je|suis|mon|mes|les|une|est|pas|toujours|jamais|moi|ich|mein|meine|bin|und|nicht|ist|immer|bitte|mir|eine?",
  "sono|mio|mia|ho|abito|piace|sempre|della|eu|sou|meu|minha|tenho|gosto|moro|não|ik|mijn|geen|altijd|het)(?![a-zà-ÿ'’-])|j['’]",
);
const ENGLISH_WORD = /(?<![\p{L}'’])(?:the|my|is|are|and|of|to|you|with|for|have|user|I)(?![\p{L}])/iu;

const KINDS: readonly (readonly [Kind, RegExp])[] = [
  [
    "instruction",
    cues(
      "(?:以后|今后|从现在|从今|每次|始终|永远|一律).{0,16}(?:请|都|要|用|别|回答|回复|叫我)|请(?:总是|始终|一直|不要再)|叫我|今後は|これからは",
      "a partir de (?:ahora|agora)|de ahora en adelante|désormais|dorénavant|à partir de maintenant|ab (?:jetzt|sofort)|von nun an|d['’]ora in poi|vanaf nu|отныне|впредь",
      String.raw`(?:resp[oó]nd|répond|rispond|antwort|antwoord|contest|escrib|écri|schreib|scriv|utili[sz]|usa|benutz|verwend)\S* (?:\S+ ){0,2}(?:siempre|toujours|immer|sempre|altijd|nie|jamais|mai)\b`,
      "^(?:siempre|nunca|sempre|всегда|никогда не) (?:resp|us[ae]|escr|отвеча|пиши|использу)|llámame|appelle-moi|nenn mich|chiamami|называй меня",
    ),
  ],
  [
    "constraint",
    cues(
      "过敏|素食|吃素|不能|不吃|不喝|忌口|预算|糖尿病|高血压|清真|不耐受|怀孕|轮椅|恐高|从不|拒绝|避免|アレルギー|ベジタリアン|予算|알레르기|채식",
      "al[eé]rgi|allergi|intoleran|intolleran|intoléran|v[eé]g[eé]tari|v[eé]gan|presupuesto|orçamento|budget|diab[eéè]t|cel[ií]ac|zöliakie|sin gluten|sans gluten",
      "no puedo|no como|no bebo|ne (?:peux|mange|bois) (?:pas|jamais)|(?:esse|trinke|vertrage|darf) kein|non (?:posso|mangio|bevo)|não (?:posso|como|bebo)|evito|évite|vermeide",
      "silla de ruedas|fauteuil roulant|rollstuhl|аллерги|вегетариан|веган|бюджет|диабет|не (?:ем|пью|могу)|нельзя",
    ),
  ],
  [
    "preference",
    cues(
      "喜欢|喜爱|讨厌|偏好|偏爱|最爱|热爱|爱好|爱吃|爱喝|爱看|爱听|不爱|感兴趣|倾向|反感|好き|嫌い|좋아|싫어",
      "gusta|encanta|prefier|odio|favorit|aime|adore|préf[eéè]r|déteste|mag |liebe |lieblings|hasse|bevorzug|gerne? |lieber ",
      "piac[ec]|preferi|adoro|amo |gosto|prefiro|odeio|hou van|favoriet|люблю|нрав[ия]тся|предпочита|ненавижу|обожаю|любим",
    ),
  ],
  [
    "fact",
    cues(
      "我(?:们|现在|目前|已经)?(?:是|住|在.{1,12}(?:工作|上班|上学|读书)|有|叫|今年|养|搬)|(?:我|用户)的?.{1,8}(?:是|叫)|用户|住んで|働いて|私は",
      "(?:soy|tengo|vivo|trabajo|me llamo|me mudé|suis|habite|vis|travaille|m['’]appelle|bin|wohne|lebe|arbeite|heiße|sono|abito|lavoro|mi chiamo|sou|tenho|moro|trabalho|woon|werk) ",
      String.raw`j['’]ai (?:une?|\d+|deux|trois) |ich habe (?:eine?n?|zwei|drei) |(?:mi|mon|ma|meine?|mi[oa]|meu|minha|mijn) \S+ (?:es|est|ist|è|é|is|se llama|s['’]appelle|heißt) `,
      "живу|работаю|меня зовут|у меня|переехал|мне \\d",
    ),
  ],
];

const OTHER = cues(
  "(?:我|用户)的?(?:妈妈?|爸爸?|母亲|父亲|父母|老婆|老公|妻子|丈夫|儿子|女儿|孩子|[男女]?朋友|同事|室友|哥哥?|姐姐?|弟弟?|妹妹?)",
  "mi (?:madre|padre|herman[oa]|hij[oa]|espos[oa]|marido|mujer|amig[oa]|novi[oa])|m(?:on|a) (?:mère|père|frère|sœur|fils|fille|mari|femme|amie?)",
  "meine? (?:mutter|vater|bruder|schwester|sohn|tochter|mann|frau|freund(?:in)?)|mi[oa] (?:madre|padre|fratello|sorella|figli[oa]|marito|moglie|amic[oa])",
  "(?:meu|minha) (?:mãe|pai|irmão?|filh[oa]|marido|esposa|amig[oa])|мо[йя] (?:мама|папа|брат|сестра|сын|дочь|муж|жена|друг|подруга)",
);
const QUESTION = /[?？؟]\s*$|^¿|[吗呢][。！]?$/;
const UNREAL = cues("如果|要是|假如|假设|^(?:si|wenn|falls|se|если) ");
const WISH = cues(
  "我(?:也|很|真)?(?:想|希望)|quiero|quisiera|gustaría|ojalá|voudrais|aimerais|möchte|würde gern|vorrei|gostaria|хочу|хотел",
);
const PLAN = cues("打算|计划|准备|将要|voy a |je vais |ich werde |vou |собираюсь|планирую");

/** Types a sentence that is not English by cue words, or gives nothing for one that is. */
export function readForeign(text: string): Reading | undefined {
  if (ENGLISH_WORD.test(text) || !(FOREIGN_SCRIPT.test(text) || FOREIGN_WORD.test(text))) return undefined;
  const mood = QUESTION.test(text)
    ? "question"
    : UNREAL.test(text)
      ? "hypothesis"
      : WISH.test(text)
        ? "wish"
        : PLAN.test(text)
          ? "plan"
          : "assertion";
  const kind = (mood === "assertion" && KINDS.find(([, cue]) => cue.test(text))?.[0]) || "episode";
  const other = OTHER.exec(text);
  const about = other && other.index <= 3 ? other[0] : kind === "episode" ? undefined : SELF;
  return { kind, mood: kind === "instruction" ? "request" : mood, about };
}
