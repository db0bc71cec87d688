import { z } from "zod";

/**
 * A tool's input, which checks all that it did but publishes no pattern and no huge bound. llama.cpp turns a published
 * schema into a grammar, and refuses the whole chat for a pattern that is not anchored or a repetition that is too long.
 */
export function toolSchema<Input extends z.ZodObject>(input: Input): Input {
  const { properties } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      delete jsonSchema.pattern;
      delete jsonSchema.maxLength;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return input.meta({ properties });
}
