// Which mug does the user mean, and where is it?
import { openMemory } from "memvouch";
import { objects } from "memvouch/workspace";

const memory = await openMemory({ url: ":memory:", embedder: false });
const things = objects(memory.scope({ subject: "ana" }));

const blue = await things.add(
  { name: "mug", attributes: { colour: "blue" }, meaning: ["my usual mug"] },
  { role: "user", content: "The blue mug is my usual one." },
);
await things.observe(blue.id, { place: "dishwasher" }, { role: "tool", origin: "camera", content: "mug, dishwasher" });

// A GIF of one pixel stands in for a photograph.
const data = Buffer.from("R0lGODlhAQABAIAAAACAAAAAACwAAAAAAQABAAACAkQBADs=", "base64");
const photo = await things.images.remember({
  role: "user",
  content: "My sister gave me this one.",
  images: [{ data, caption: "A green mug on the desk" }],
});
await things.add(
  { name: "mug", attributes: { colour: "green" }, meaning: ["a gift from my sister"], place: "desk" },
  { evidence: photo.evidence },
);

for (const request of ["bring my usual mug", "the one my sister gave me", "bring a mug", data]) {
  const { status, candidates } = await things.resolve(request);
  const shown = candidates.slice(0, status === "resolved" ? 1 : undefined);
  const described = shown.map(({ attributes, name, lastSeen }) => `${attributes.colour} ${name} (${lastSeen?.place})`);
  console.log(`${typeof request === "string" ? request : "(the photograph)"}: ${status}, ${described.join(" or ")}`);
}
await memory.close();
