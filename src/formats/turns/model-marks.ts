const TAGS = String.raw`antThinking|(?:\w+:)?think(?:ing)?|thought|reasoning|scratchpad|inner_monologue|search_quality_\w+|oai-mem-citation`;
/** The tokens of chat templates, which a server may leave in: Mistral, Kimi, gpt-oss, Gemma, Command, OpenThinker and Open WebUI's own. */
const BLOCKS = [
  [/\[THINK\]/, /\[\/THINK\]/],
  [/◁think▷/, /◁\/think▷/],
  [/<\|channel\|>analysis/, /<\|end\|>/],
  [/<\|channel>thought/, /<channel\|>/],
  [/<\|(?:START_THINKING|begin_of_thought)\|>/, /<\|(?:END_THINKING|end_of_thought)\|>/],
  [/<details type="reasoning"/, /<\/details>/],
].map(([start, end]) => `${start?.source}[^]*?(?:${end?.source}|$)`);
/** Code comes first, so that an answer which shows such a tag keeps it. A block that is never closed starts a line. */
const CODE_OR_REASONING = new RegExp(
  String.raw`(\`\`\`[^]*?(?:\`\`\`|$)|\`[^\`\n]*\`)|(?:(?<![^\n])<(${TAGS})(?: [^<>]{0,200})?>[^]*?(?:</\2>|$)|<(${TAGS})>(?:(?!<\3>)[^]){0,20000}?</\3>|${BLOCKS.join("|")})\s*`,
  "gi",
);
/** ChatGPT's widgets: a kind and its arguments, set off by private-use characters. */
const WIDGET = /( ?)\ue200([^\ue200\ue201]*)\ue201/g;
const CITATIONS = [
  / ?(?:&#8203;|\u200b)?(?:``)?【(?:[^【】†\n]{1,200}†[^【】]*|oaicite:\d+)】(?:``)?(?:&#8203;|\u200b)?/,
  / ?\[oai_citation:[^\]\n]{0,300}\]\([^()\s]*\)| ?\{\{file:file[-_]\w+\}\}/,
  /(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>|<\|(?:return|(?:START|END)_RESPONSE|(?:begin|end)_of_solution)\|>/,
  / ?(?:&#8203;|\u200b)?:{1,2}contentReference\[oaicite:\d+\]\{index=\d+\}/,
  / ?\b(?:file)?cite(?:turn\d+[a-z]+\d+)+/,
  /[\ue200-\ue206]/,
  /<\/?(?:antArtifact|antml:cite|cite(?= index=))(?: [^<>]{0,500})?>/,
];
const CITATION = new RegExp(CITATIONS.map(({ source }) => source).join("|"), "g");

/** A model's reply as its app showed it: with no reasoning, and no marks that are drawn as links or widgets. */
export function withoutModelMarks(reply: string): string {
  const answer = reply.replace(CODE_OR_REASONING, "$1");
  // Some chat templates open the block themselves, so the reply has only its end.
  const end = answer.search(/(?<!`)<\/think>/);
  return (end === -1 || answer.slice(0, end).includes("<think>") ? answer : answer.slice(end + "</think>".length))
    .replace(WIDGET, (_, space: string, widget: string) => wordsOf(widget)?.replace(/^/, space) ?? "")
    .replace(CITATION, "");
}

/** A named thing or a link stands in its sentence as words. */
function wordsOf(widget: string): string | undefined {
  const [kind = "", first = ""] = widget.split("\ue202");
  if (/entity$|^product$/.test(kind))
    return /^\["[^"]*", ?"((?:[^"\\]|\\.)*)"/.exec(first)?.[1]?.replaceAll('\\"', '"');
  return /^(?:url|link(?:_title)?|video)$/.test(kind) ? first : undefined;
}
