// Spells out what the built package exports, as the compiler sees it, so that moving or renaming a private type changes nothing.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { API, SignatureKind, SymbolFlags, type Type, TypeFlags } from "typescript/sync";

export function exportedTypes() {
  const entries = Object.entries(JSON.parse(readFileSync("package.json", "utf8")).exports).flatMap(
    ([path, { types }]) => (types ? { path, file: resolve(types) } : []),
  );
  const api = new API({ cwd: process.cwd() });
  try {
    const config = resolve("test/promises/tsconfig.json");
    const { checker } = api.createSnapshot({ openProjects: [config] }).getConfiguredProject(config);
    const modules = entries.map(({ path, file }) => ({
      path,
      exports: checker
        .getExportsOfModule(checker.getSymbolOfSourceFile(file))
        .map((exported) => {
          const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
          const isType = (symbol.flags & SymbolFlags.Type) !== 0;
          const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
          return { name: exported.name, isType, type };
        })
        .sort((a, b) => (a.name < b.name ? -1 : 1)),
    }));
    const named = modules.flatMap(({ exports }) => exports.filter(({ isType }) => isType));
    const spell = speller(checker, new Map(named.map(({ type, name }) => [type.id, name])));
    return modules
      .flatMap(({ path, exports }) => [
        `# memvouch${path.slice(1)}`,
        ...exports.map(
          ({ name, isType, type }) => `${isType ? `type ${name} =` : `const ${name}:`} ${spell(type, [])}`,
        ),
      ])
      .join("\n\n");
  } finally {
    api.close();
  }
}

function speller(checker, names: Map<number, string>) {
  const isForeign = (symbol) => symbol?.declarations.some(({ path }) => path.includes("/node_modules/"));

  /** `within` holds the types that this one is a part of, which stops a type that contains itself. */
  function spell(type: Type, within: Type[]): string {
    if (within.length > 0 && names.has(type.id)) return names.get(type.id);
    if (within.some(({ id }) => id === type.id)) return "…";
    const inner = (part: Type) => spell(part, [...within, type]);
    const symbol = type.getSymbol();
    if (type.isUnionType() && !(type.flags & TypeFlags.Boolean)) {
      return type.getTypes().map(inner).sort().join(" | ").replace("false | true", "boolean");
    }
    if (!type.isObjectType() && !type.isIntersectionType()) return checker.typeToString(type);
    if (checker.isTupleType(type)) return `[${checker.getTypeArguments(type).map(inner).join(", ")}]`;
    if (isForeign(symbol) && !symbol.name.startsWith("__")) {
      const parameters = type.isTypeReference() && !symbol.name.startsWith("Zod") ? checker.getTypeArguments(type) : [];
      return parameters.length > 0 ? `${symbol.name}<${parameters.map(inner).join(", ")}>` : symbol.name;
    }
    const alias = type.getAliasSymbol();
    if (isForeign(alias) && !type.getAliasTypeArguments().length) return alias.name;

    const signatures = checker.getSignaturesOfType(type, SignatureKind.Call).map((signature) => {
      const parameters = signature.getParameters().map((one) => `${one.name}: ${inner(checker.getTypeOfSymbol(one))}`);
      return `(${parameters.join(", ")}) => ${inner(signature.getReturnType())}`;
    });
    const fields = type
      .getProperties()
      .filter((field) => !isForeign(field))
      .map((field) => {
        const mark = field.flags & SymbolFlags.Optional ? "?" : "";
        return `${field.name}${mark}: ${inner(checker.getTypeOfSymbol(field)).replace(mark && / \| undefined$|^undefined \| /, "")}`;
      });
    const indexes = type.getIndexInfos().map(({ keyType, valueType }) => `[${inner(keyType)}]: ${inner(valueType)}`);
    if (signatures.length === 1 && fields.length === 0) return signatures[0];
    const members = [...signatures, ...fields.sort(), ...indexes];
    return within.length > 0 ? `{ ${members.join("; ")} }` : `{\n  ${members.join("\n  ")}\n}`;
  }
  return spell;
}
