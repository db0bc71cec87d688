import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { isOnlySecret, redactSecrets } from "../../src/gate/secrets/redact.ts";

// Put together here so that no scanner takes this file for a leak.
const RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";
const pem = (edge: string) => `-----${edge} RSA PRIVATE KEY-----`;

/** The secret is between « and ». */
const SECRETS = [
  "mysql -u root -p«MadeUp4455» shop",
  "mysqldump -h db \\\n  -p«'two words'» shop",
  '{"command":"mysql -p«MadeUp4455»"}',
  "sshpass -p «swordfish» ssh -p 22 boat",
  "curl -s -u ines:«swordfish» https://example.test",
  "docker login -u ines -p «swordfish» registry.test",
  "redis-cli -h cache -a «swordfish» ping",
  "sqlcmd -S db -U sa -P «swordfish»",
  "mongosh --username ines --password «swordfish» --quiet",
  "wget --http-password=«swordfish» example.test",
  "keytool -list -storepass «changeit» -v",
  "openssl rsa -passin pass:«swordfish» -in key.pem",
  "smbclient //nas/share -U ines%«swordfish»",
  "htpasswd -b users ines «swordfish»",
  "echo «swordfish» | sudo -S reboot",
  ...["sk-", "sk-proj-", "sk_live_", "ghp_", "glpat-", "xoxb-", "AIza", "hf_", "npm_"].map(
    (p) => `use «${p}${RANDOM}» now`,
  ),
  `id «AKIA${"Q7".repeat(8)}».`,
  `«eyJ${RANDOM}.eyJ${RANDOM}.${RANDOM}»`,
  `here «${pem("BEGIN")}\n${RANDOM}\nAb==\n${pem("END")}» thanks`,
  `cut off «${pem("BEGIN")}\n${RANDOM}\n${RANDOM}» and so on`,
  `Authorization: Bearer «${RANDOM}»`,
  `Authorization: Basic «dXNlcjpwYXNzd29yZA==»`,
  `{"api_key": "«${RANDOM}»"}`,
  `AWS_SECRET_ACCESS_KEY=«${RANDOM}/+x»`,
  `my API key for the weather service is «${RANDOM}».`,
  `https://api.example.com/v1?city=Lund&access_token=«${RANDOM}»&x=1`,
  "postgres://app:«s3cr@t»@db.example.com:5432/app",
  "redis://:«plainword»@cache/0",
  "My password is «hunter2».",
  "my wifi password is «sunflower»",
  "The password for the garage router is «Tr0ub4dor&3», by the way.",
  "I changed my password to «Marmot!Peak9» yesterday.",
  'The password is «"open sesame"».',
  "Password: «marmalade»\nUser: ana",
  "DB_PASSWORD=«pa55w0rd»",
  '{"password": «"letmein"»}',
  "log in with password «Otter42x» please",
  "«Otter42x» is my email password.",
  "My passphrase is «correct otter battery kettle».",
  "My PIN is «4821».",
  "the passcode is «482190»",
  "Mi contraseña es «nutria77».",
  "Mein Passwort ist «Fischotter»",
  "我的密码是«abc12345»。",
  "card «4111 1111 1111 1111», CVV «123»",
  "card «4111 1111 1111 1111 123»",
  "Pay with «5555-5555-5555-4444».",
  "Amex «3782 822463 10005» or «378282246310005»",
];

const HARMLESS = [
  "mysql -u root -p shop",
  "mysql -P3306 -p$DB_PASSWORD --protocol=tcp",
  "mysql shop && mkdir -pv backups",
  "docker run -p 8080:80 -u 1000:1000 nginx",
  "docker login --password-stdin registry.test",
  "psql --no-password shop",
  "Use the --password option.",
  "locker word is QUOKKA-77",
  "marker PLOVER-902",
  "Order number 4111111111111111 has shipped.",
  "card 4111 1111 1111 1112",
  "at 1700000000000 and 0.4111111111111111",
  "GB00 TEST 4111 1111 1111 1111 1111 1111",
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
  "id 123e4567-e89b-12d3-a456-426614174000, key: 123e4567-e89b-12d3-a456-426614174000",
  "I forgot my password again.",
  "Nothing is sent to 1Password's servers.",
  "My password is too weak, and the password is incorrect.",
  "The password is stored in the vault; a password is required.",
  "I use a password manager and a password to login.",
  "The password is 12-character, and the password is SHA-256 hashed.",
  'password = request.form["password"]; password: string; password=os.environ.secret',
  "password = hashed_value\nPASSWORD=$DB_PASSWORD",
  'the password "field" is hidden',
  "Chess is my favourite password topic.",
  "The secret is patience. The token is expired. The key is practice.",
  "pip install sk-learn-contrib-extras-package",
  "https://example.com:8080/a@b and ssh://git@example.com/repo",
  "Connect the LED to pin 13.",
];

describe("redactSecrets", () => {
  it.each(SECRETS)("takes only the secret out of %j", (marked) => {
    const redacted = redactSecrets(marked.replace(/[«»]/g, ""));
    expect(redacted.replace(/\[redacted \w+\]/g, "…")).toBe(marked.replace(/«[^»]*»/g, "…"));
  });

  it.each(HARMLESS)("leaves %j", (text) => {
    expect(redactSecrets(text)).toBe(text);
  });

  it("changes nothing the second time", () => {
    const pieces = [...SECRETS, ...HARMLESS].flatMap((text) => text.split(/[«»]|(?= )/));
    const texts = fc.array(fc.constantFrom(...pieces, " ", "\n", "password", " is ", ":"), { maxLength: 10 });
    fc.assert(
      fc.property(texts, (parts) => {
        const once = redactSecrets(parts.join(""));
        expect(redactSecrets(once)).toBe(once);
      }),
      { seed: 5, numRuns: 5000 },
    );
  });

  it.each(["sk-", "password ", "4111 ", "://a:", "eyJa-", `${pem("BEGIN")} `, "token=", "a"])(
    "gets through a megabyte of %j",
    (piece) => {
      expect(redactSecrets(`${piece.repeat(1_000_000 / piece.length)}. My PIN is 4821`)).not.toContain("4821");
    },
  );
});

it.each([
  ["[redacted key]", true],
  ["Here's my OpenAI API key: [redacted key]", true],
  ["Please remember, the password for the garage router is [redacted password].", true],
  ["export GITHUB_TOKEN=[redacted key]", true],
  ["My card number is [redacted card]", true],
  ["I'm vegan, password is [redacted password]", false],
  ["Charge the Lisbon hotel to [redacted card]", false],
  ["my password", false],
])("isOnlySecret(%j) is %s", (text, expected) => {
  expect(isOnlySecret(text)).toBe(expected);
});
