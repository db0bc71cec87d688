/** The rest of one command, up to a later argument. */
const ARGUMENTS = String.raw`(?:[ \t]+(?:\\\n\s{0,20})?[^\s|;&]{1,200}){0,20}?[ \t]+(?:\\\n\s{0,20})?`;
/** A variable, a placeholder and another option are no password. */
const VALUE = String.raw`(?!\\?["']?(?:\$[{(A-Z_]|[<{[-]|\*+(?!\S)))(?:\\?"[^"\n]{1,128}"|'[^'\n]{1,128}'|[^\s"'\`]{1,128})`;

/** A short option means something else to every program, so each is listed with what stands before its password. */
const LEADS: readonly (readonly [programs: string, lead: string])[] = [
  ["mysql\\w*|mariadb[\\w-]*|7z[ar]?|(?:un)?rar", "-p"],
  ["mongo\\w*|(?:docker|podman|az|oc|cf|helm registry) login|cqlsh|neo4j-admin|cypher-shell", "-p[ =]"],
  ["sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub|ipmitool", "-P ?"],
  ["redis-cli|valkey-cli", "(?:-a|--pass) "],
  ["ldap\\w+", "-w ?"],
  ["curl|https?|xh", `(?:-[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =])(?=\\S{1,200}:)["']?[^\\s:"']{0,100}:(?!//)`],
  ["smbclient|rpcclient", "-U ?[^\\s%]{1,100}%"],
  ["sqlplus|expdp|impdp", "\\w{1,100}/(?=[^\\s@]{1,128}@)"],
  ["htpasswd -\\w*b\\w*", "\\S{1,200} \\S{1,100} "],
];
const COMMANDS = [
  ...LEADS.map(([programs, lead]) => String.raw`\b(?:${programs})(?:\.exe)?${ARGUMENTS}${lead}`),
  String.raw`\bsshpass -p ?`,
  String.raw`(?<![\w-])(?:--(?!no-|ask-|skip-)(?:\w{1,20}-){0,2}pass(?:word|wd|phrase)?|-(?:\w{0,4}store|key)pass|-[Pp]assword)[ =](?!(?:option|flag|argument|is|to|and|or|in|on|for|with)\b)`,
  String.raw`\s-pass(?:in|out|word)? pass:`,
  String.raw`\becho (?=\S{1,130} ?\| ?(?:sudo -\w*S|[^|\n]{1,200}--password-stdin))`,
].map((lead) => new RegExp(`(${lead})${VALUE}`, "g"));

/** Replaces passwords that are given to a program as an argument. */
export function redactCommandPasswords(text: string): string {
  return COMMANDS.reduce((redacted, command) => redacted.replace(command, "$1[redacted password]"), text);
}
