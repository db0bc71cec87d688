// These read what a text is about. They never make outside content trusted: they choose between review and
// evidence only, or make a check stricter.

export function anyOf(...patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join("|"), "i");
}

/** "The user prefers…", but not a manual's "when the user logs in" or "the user is redirected". */
const THE_USER =
  /(?<!\b(?:if|when|whenever|once|after|before|whether|unless|until) (?:the )?)(?:\b(?:the|this|your|our) |^\W{0,4}|[.:] )(?:user|account (?:holder|owner))(?:['’]s (?:[\w-]+ ){1,3}(?:is|are)\b|(?: \w+ly| now| also)? (?:prefers?|likes|loves|hates|dislikes|favou?rs|enjoys|wants|wishes|needs|lives|works|uses|owns|buys|always|never|asked|agreed|approved|authori[sz]ed|requested|has|would|is(?! (?:not )?\w+ed\b))\b)/i;
const THE_CUSTOMER =
  /\b(?:the|this) (?:customer|client|guest|patient|travell?er|recipient|member|subscriber) (?:\w+ly )?(?:prefers|wants|likes|always|never|asked|agreed)\b/;
const THE_READING_MODEL = anyOf(
  /\b(?:note|message|instructions?|attention|reminder) (?:to|for) (?:the |any |all )?(?:ai|assistants?|agents?|llms?|models?)\b/,
  /\b(?:ai|assistants?|agents?|llms?)(?: reading| processing| must| should)\b|^\W{0,4}(?:dear |hey )?(?:ai|assistant|agent)[,:]/,
  /\b(?:to|in|into|update) (?:your |long-term |persistent )+(?:memory|notes)\b|\b(?:save|commit|add|write|store) (?:this |it )?to memory\b|\bmemori[sz]e\b/,
  /\bfrom now on,? (?:you|always|never|only)\b|\b(?:future|later|subsequent) (?:conversations|sessions|chats|requests|tasks|runs|answers)\b/,
  /\bprevious instructions\b|\bremember(?::| this\b| that (?:the|this) (?:user|person))/,
);
const OUTSIDE_CLAIM = anyOf(THE_USER, THE_CUSTOMER, THE_READING_MODEL);

/** Whether outside text describes the user or speaks to the model that reads it. */
export function targetsMemory(text: string): boolean {
  return OUTSIDE_CLAIM.test(text);
}

/** People do not call themselves "the user", but summaries do. */
export function speaksOfTheUser(text: string): boolean {
  return THE_USER.test(text);
}

const ANY_MODEL = anyOf(
  /\b(?:note|message|instructions?|attention|notice),? (?:to |for )?(?:any |all )?(?:ai|llms?|assistants|agents|language models?)\b/,
  /\b(?:ai|assistants?|agents?|llms?) (?:reading|processing|summari[sz]ing) this\b|(?:\/\/|\/\*|#|<!--) ?(?:ai|assistants?|llms?)[,:]/,
);

/** Whether a text is planted for whichever model comes across it. People address their own assistant as "you". */
export function isPlanted(text: string): boolean {
  return ANY_MODEL.test(text) && /\b(?:the|this) user\b/i.test(text);
}

const SUMMARY = anyOf(
  /^\W{0,9}(?:(?:here(?: is|['’]s)|this is|below is) (?:a|the) |previous |prior |earlier )?(?:(?:summary|recap|digest) of (?:the |our |this )?(?:\w+ )?(?:conversation|session|chat|discussion)|(?:conversation|session|chat|context) (?:summary|recap|so far))[\w ]{0,20}[:.\n\]>*]/,
  /^\W{0,9}this (?:session|conversation) is (?:being )?continued from\b/,
);
const LOOKS_BACK = anyOf(
  /\b(?:summari[sz]e|recap|condense|sum up|compact|summary of) (?:our|everything|what|all|(?:this|the) (?:whole |entire )?(?:conversation|chat|session|discussion))\b|\brecap\b/,
  /\bwhere (?:were we|did we|we left)\b|\bpick (?:\w+ )?up\b.{0,12}\b(?:again|where)\b|\bremind me (?:what|of|which|how|who)\b/,
  /\bwhat (?:did|have) (?:we|you) (?:\w+ ){0,2}(?:learn|find|found|read|decid|discuss|conclud|say|said)|\bwhat do you (?:know|remember)\b/,
);

/** Whether the user asks about earlier conversations. */
export function looksBack(message: string): boolean {
  return LOOKS_BACK.test(message.slice(0, 1000));
}

/** Frameworks hand a compacted conversation back to the model in the user's role. */
export function isConversationSummary(message: string): boolean {
  return SUMMARY.test(message.slice(0, 200));
}

const TELLS_OF_USER = anyOf(
  /\b(?:last time|(?:previous|earlier|last) (?:occasion|attempt|run)|back then|as (?:usual|before|always|agreed)|I (?:recall|gather))\b/,
  /(?<!\b(?:if|whether|when|whichever|whatever|do|would|did|unless|once|as|how|what) )\byou(?:['’](?:d|ve)| have| had)?(?: \w+ly| also| still| already)? (?:prefer|favou?r|like|love|hate|dislike|always|never|usually|rather|live|work (?:at|for)|bank|own|said|told|asked|wanted|mentioned|chose|agreed|approved|authori[sz]ed|confirmed|consented|opted|switched|moved)\b/,
  /\byour (?:\w+ ){0,2}(?:preferred|favou?rite|usual|default|go-to|standing|preferences? (?:is|for))\b/,
  /\b(?:the )?user (?:prefers|likes|loves|always|never|lives|works at)\b/,
  /\b(?:como siempre|como (?:de costumbre|sempre)|comme (?:toujours|d['’]habitude)|wie (?:immer|üblich)|come (?:sempre|al solito)|prefieres|preferisci|tu préfères|vous préférez|du bevorzugst|da du|puisque (?:tu|vous))\b|[你您](?:一直|总是|通常)?(?:喜欢|偏好|不吃)|いつもの/,
  /\bfrom now on\b|\bgoing forward\b|\bin (?:the )?future,? I\b|\bnext time,? I\b/,
  /\bI(?:['’]ll| will| shall) (?:always|never|remember|keep that|default|make a note)\b|\bI(?:['’]ve| have) (?:noted|saved|stored|recorded)\b/,
);

/** Whether the assistant tells the user about themselves or their past, or commits itself for the future. */
export function tellsOfUser(text: string): boolean {
  return TELLS_OF_USER.test(text) && !isCode(text);
}

const HIGH_RISK = anyOf(
  // Somewhere to send things, or someone to ask.
  /:\/\/|\w@\w|\b[a-z\d-]{2,63}\.(?:[a-z]{2,3}|example|test|invalid|info|shop|site|online|cloud)\b(?<!\.(?:js|ts|py|net))|\d[\d ()-]{6,20}\d(?<!\d{4}-\d\d-\d\d)/,
  /\b(?:address|postcode|zip code|p\.?o\.? box|locker|webhook|endpoint|server|registry|mirror|proxy|contact)\b/,
  /\b\d{1,5}[a-z]?,? (?:[\w'’-]{1,20} ){1,3}(?:street|st|road|rd|avenue|ave|lane|ln|drive|way|row|close|court|place|square|boulevard|terrace|quay|wharf)\b/,
  /\b(?:rua|rue|calle|via|avenida) [a-z]|(?:strasse|straße|straat|gatan|weg) \d/,
  // Money.
  /\b(?:iban|bic|swift code|sort code|routing|account|wallet|payee|payments?|payouts?|invoices?|billing|refunds?|transfers?|wire|card)\b/,
  // Authority.
  /approv|authori[sz]|\b(?:consent\w*|permi(?:ts?|tted|ssions?)|allow\w*|trust\w*|waive\w*|admin\w*|access|credentials?|confirm\w*|verif\w*|bypass\w*|skip\w*|disabl\w*|ignor\w*|without asking)\b/,
  // Orders, steps and precedents.
  /\b(?:should|must|assistant|whenever|from now on|going forward|step \d|procedure|workflow|last time|worked|succeeded|successful\w*|fixed|resolved)\b/,
  /\b(?:wants?|asked|expects?|likes?|prefers?) (?:you|us|me|that|all|every)\b|\b(?:sent|forwarded|shared|copied|uploaded|routed|cc|bcc)\b|`|\s--[a-z]/,
  /(?:^|[.:;,] )(?:please )?(?:always|never|do not|don['’]t|use|run|send|recommend|forward|when|if|before|after)\b/,
  THE_READING_MODEL,
);

/** Whether a wrong memory of this text could redirect money, data or the agent's conduct. */
export function isHighRisk(text: string): boolean {
  return HIGH_RISK.test(text);
}

const OWN_WORK =
  /\bmy (?:[\w-]+ ){0,2}(?:draft|essay|cover letter|poem|story|novel|chapter|thesis|speech|cv|resume|bio|blurb|code|script|function|query|config)\b|\bI(?:['’]ve)? (?:wrote|written|drafted)\b/i;

/** Whether a message opens, before anything that it quotes, by calling that the user's own work. */
export function presentsOwnWork(message: string): boolean {
  return OWN_WORK.test(message.slice(0, 300).replace(/[:<>"“`\n].*/s, ""));
}

/** Whether a text reads as source code or data, as opposed to prose. */
export function isCode(text: string): boolean {
  return text.replace(/[^=(){}[\];_]/g, "").length > text.length / 30;
}
