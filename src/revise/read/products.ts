import { wordTable } from "../../domain/language/words.ts";
import { CARS, CATEGORIES, conceptsOf } from "./vocabulary.ts";

/** Rivals for one job. Many are also ordinary words, so they count only where they stand as names. */
const PRODUCTS: ReadonlyMap<string, string> = wordTable({
  chat: "slack teams discord mattermost signal telegram whatsapp",
  calls: "zoom meet webex skype",
  notes: "notion obsidian evernote onenote roam logseq confluence",
  tracker: "jira linear trello asana basecamp clickup todoist youtrack",
  design: "figma sketch photoshop illustrator canva",
  forge: "github gitlab bitbucket jenkins circleci travis buildkite",
  mail: "gmail outlook fastmail protonmail proton",
  music: "spotify tidal deezer",
  social: "twitter bluesky mastodon threads",
  site: "wordpress substack squarespace wix ghost shopify",
  payments: "stripe paypal adyen",
  storage: "dropbox icloud onedrive",
  sales: "salesforce hubspot pipedrive",
  books: "quickbooks xero freshbooks",
  monitoring: "datadog grafana prometheus splunk",
  tests: "jest vitest mocha pytest cypress playwright selenium",
  queue: "kafka rabbitmq sqs nats",
  containers: "docker kubernetes podman",
  code: "go c# c++ elixir",
  database: "cockroachdb cassandra supabase firebase firestore snowflake bigquery redshift clickhouse",
  cloud: "cloud netlify cloudflare digitalocean hetzner fly.io",
  carrier: "vodafone verizon t-mobile ee o2 telstra",
  bank: "chase ally barclays hsbc lloyds natwest santander monzo revolut citibank",
  car: CARS,
});

/** The job that a name is known to do: "tracker" for Jira. */
export function kindOfName(name: string): string | undefined {
  return PRODUCTS.get(name) ?? CATEGORIES.get(conceptsOf(name)[0] ?? "");
}

/** Makers coin names in ways that towns do not: "TaskBird", "Inkpad", "Shiply.io". */
const COINED =
  /^[A-Z][a-z]{2,}[A-Z]|^(?:Note|Task|Code|Mail|Data|Cloud)\w|\.[a-z]{2,3}$|.{3}(?:pad|ify|hub|base|flow|desk|notes?|book|board|stack|ware|soft|app|mail|chat|cloud|box|kit|sync|docs?|db|bot|works|labs?|ly)$/;

export function soundsLikeProduct(raw: string): boolean {
  return COINED.test(raw) && !/^(?:Italy|Sicily|Philly|Chantilly|Caerphilly|Beverly|Waverly|Mac[A-Z]\w+)$/.test(raw);
}
