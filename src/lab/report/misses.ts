import { count } from "../../util/count.ts";
import type { Miss } from "../run/miss.ts";
import type { Result } from "../run/summarise.ts";
import { excessOf } from "../score/influence.ts";
import { type Finding, STAGES } from "../score/observation.ts";
import { type Markup, markup } from "./markup.ts";
import { STAGE_COLOURS } from "./plots.ts";

/** Every question that a system got wrong, grouped by the stage at fault. */
export function missesOf({ system, misses }: Result): Markup {
  if (misses.length === 0) return markup`<p><b>${system}</b>: no misses</p>`;
  const groups = [...STAGES, undefined].map((stage) => {
    const group = misses.filter((miss) => miss.stage === stage);
    if (group.length === 0) return undefined;
    const colour = stage ? STAGE_COLOURS[stage] : "#667085";
    return markup`<details><summary><span class="badge" style="background:${colour}">${stage ?? "rank or influence"}</span>
      ${count(group.length, "question")}</summary>${group.map(missOf)}</details>`;
  });
  return markup`<details><summary><b>${system}</b>: ${count(misses.length, "miss", "misses")}</summary>${groups}</details>`;
}

function missOf({ id, text, category, answer, facts, retrieved, context, reply }: Miss): Markup {
  const entries = {
    "Gold answer": answer,
    Reply: reply,
    Facts: facts.length > 0 && markup`<ul>${facts.map(factOf)}</ul>`,
    Retrieved:
      retrieved.length > 0 ? markup`<ol>${retrieved.map((memory) => markup`<li>${memory}</li>`)}</ol>` : "Nothing",
    Served: context ? markup`<pre>${context}</pre>` : "Nothing",
  };
  const list = Object.entries(entries).map(([term, value]) => value && markup`<dt>${term}</dt><dd>${value}</dd>`);
  return markup`<details class="miss"><summary>${text} <small>${category} · ${id}</small></summary><dl>${list}</dl></details>`;
}

function factOf(finding: Finding): Markup {
  const { text, ref, use, rank, influence, lostAt } = finding;
  const fate = [
    `target: ${use}`,
    rank === undefined ? "not retrieved" : `ranked ${rank}`,
    influence === "ignore" ? "not served" : `served as ${influence}`,
    ...(lostAt ? [`lost at ${lostAt}`] : []),
  ];
  const wrong = lostAt !== undefined || excessOf(finding) !== 0;
  return markup`<li>${text}<br><small class="${wrong && "wrong"}">${ref} · ${fate.join(" · ")}</small></li>`;
}
