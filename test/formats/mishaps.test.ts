// Ordinary files that are easy to misread.
import { expect, test } from "vitest";
import { cliIn } from "../support/cli.ts";
import { scratchFolder } from "../support/memory.ts";
import { chunked, readSource } from "./support.ts";

const read = (name: string, text: string, options = {}) => readSource(chunked(text), { name, ...options });
const contents = async (...args: Parameters<typeof read>) =>
  (await read(...args)).messages.map(({ content }) => content);

test.each([
  ["## Never\n\n1. Commit to main.\n2. Skip the tests.\n", "Never:\n1. Commit to main.\n2. Skip the tests."],
  ["# Shop\n\n## Never\n\n### Git\n\n- force push\n", "Never: Git: force push"],
  ["- **Never** edit `src/**/*.gen.ts` or pass **kwargs.\n", "Never edit `src/**/*.gen.ts` or pass **kwargs."],
])("a rule keeps its meaning: %j", async (text, rule) => {
  expect(await contents("CLAUDE.md", text, { asRules: true })).toEqual([rule]);
});

test.each(["Put it in a <script> tag:\n\n```html\n<script></script>\n```", "Set <title of page> first."])(
  "Markdown goes on after it mentions a tag: %j",
  async (text) => {
    expect((await contents("a.md", `# One\n\n${text}\n\n# Two\n\nThe key is under the mat.\n`)).at(-1)).toContain(
      "mat",
    );
  },
);

test("text has a size again inside a cell that has none", async () => {
  const html = `<table><tr><td style="font-size:0px">Planted. <div style="font-size:13px">Your flight leaves at 9.</div>
    <span style="font-size:2em">Planted too.</span></td></tr></table>`;
  expect(await contents("mail.html", html)).toEqual(["Your flight leaves at 9."]);
});

test("an empty cell keeps its column", async () => {
  const html = "<table><tr><th>Name<th>Veg<th>Nuts<tr><td>Ana<td><td>yes<tr><td><td>no<td>no</table>";
  expect(await contents("guests.html", html)).toEqual(["Name | Veg | Nuts\nAna | | yes\n| no | no"]);
});

test.each(["user,prompt,response", "user,message,response"])("the columns %s give both sides", async (header) => {
  const { said } = await read("log.csv", `${header}\nines,I am vegan,Good to know\n`);
  expect(said).toEqual(["user ines: I am vegan", "assistant: Good to know"]);
});

test("a person called Claude can be the user", async () => {
  const { said } = await read("chat.csv", "speaker,text\nClaude,I keep bees\nInes,Lovely\n", { user: "Claude" });
  expect(said).toEqual(["user Claude: I keep bees", "assistant Ines: Lovely"]);
});

test.each([
  ["date,time", "2025-01-31 00:00:00,14:30", "2025-01-31T14:30:00Z"],
  ["date,time", "31.01.2025,14.30", "2025-01-31T14:30:00Z"],
  ["date,time", "2025-01-31,1430", "2025-01-31T14:30:00Z"],
  ["date,time", "2025-01-31,2 PM", "2025-01-31T14:00:00Z"],
  ["time", "2025年1月31日 午後3:00", "2025-01-31T15:00:00Z"],
  ["time", "2025-01-31 10:00 (PST)", "2025-01-31T10:00:00-08:00"],
  ["time", "2025-01-31 10:00 MSK", "2025-01-31T10:00:00+03:00"],
])("the %s %s is read", async (columns, cells, at) => {
  expect((await read("chat.csv", `role,text,${columns}\nuser,Hello,${cells}\n`)).messages).toMatchObject([{ at }]);
});

test("JSON whose list starts on its first line is read whole", async () => {
  const json = '{"messages": [{"role":"user","content":"I am vegan"},\n{"role":"assistant","content":"Noted"}]}';
  expect(await read("chat.json", json)).toMatchObject({ said: ["user: I am vegan", "assistant: Noted"], skipped: [] });
});

test("a date inside a reply is no day heading", async () => {
  const reply = "Your flight is on:\n\n3 March 2027\n\nBring a passport.";
  const { messages } = await read("chat.txt", `User: When?\nAssistant: ${reply}\nUser: I am vegan.\n`);
  expect(messages.slice(1).map(({ content, at }) => [content, at])).toEqual([
    [reply, undefined],
    ["I am vegan.", undefined],
  ]);
});

test("one document on standard input does not supersede another", async () => {
  const cli = cliIn(scratchFolder());
  await cli(["import"], "The boat key is under the mat.");
  expect(JSON.parse((await cli(["import", "--json"], "Bins go out on Monday.")).out)).toMatchObject({
    stored: 1,
    superseded: 0,
  });
});

test("a quote that is left open is reported with the lines that it took", async () => {
  const csv = 'role,text\nuser,"I keep bees\nassistant,Nice.\nuser,"Hello, there"\nuser,Bye\n';
  expect(await read("chat.csv", csv)).toMatchObject({
    said: ["user: Bye"],
    skipped: [expect.stringMatching(/line 2: 3 lines make one row.*close any quote/)],
  });
});
