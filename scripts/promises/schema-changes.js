import { isDeepStrictEqual } from 'node:util';

const LOWER_BOUNDS = ['minimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'maxLength', 'maxItems'];
const UNDERSTOOD = [
  ...['description', 'example', 'examples', 'deprecated'],
  ...['$ref', 'type', 'anyOf', 'oneOf', 'discriminator', 'default', 'enum', 'pattern'],
  ...['properties', 'required', 'items', 'additionalProperties'],
  ...LOWER_BOUNDS,
  ...UPPER_BOUNDS,
];

/** Finds the changes to schemas that would break a client. An input may only widen, and an output narrow. */
export class SchemaComparer {
  #seen = new Set();

  /** `side` is `input` or `output`. */
  constructor(oldSchemas, newSchemas, side) {
    Object.assign(this, { oldSchemas, newSchemas, isInput: side === 'input' });
  }

  *changes(old, now, where) {
    if (this.isInput && 'default' in old && !isDeepStrictEqual(old.default, now.default)) {
      yield `${where}: the default changed`;
    }
    const [before, after] = [alternativesOf(old), alternativesOf(now)];
    // Clients are told to tolerate new event types, so a tagged union may grow but not shrink.
    if (this.isInput || old.discriminator) {
      for (const key of before.keys())
        if (!after.has(key)) yield `${where}: can no longer be ${key}`;
    } else {
      for (const key of after.keys()) if (!before.has(key)) yield `${where}: can now be ${key}`;
    }
    if (old.discriminator?.propertyName !== now.discriminator?.propertyName) {
      yield `${where}: the discriminator changed`;
    }
    for (const [tag, target] of Object.entries(old.discriminator?.mapping ?? {})) {
      if (now.discriminator?.mapping[tag] !== target) yield `${where}: the tag ${tag} is gone`;
    }
    for (const [key, schema] of before) {
      if (after.has(key)) yield* this.#alternative(key, schema, after.get(key), where);
    }
  }

  *#alternative(key, old, now, where) {
    yield* this.#limits(old, now, where);
    yield* this.#contents(old, now, where);
    for (const keyword of Object.keys({ ...old, ...now })) {
      const isChanged = !isDeepStrictEqual(old[keyword], now[keyword]);
      if (isChanged && !UNDERSTOOD.includes(keyword)) yield `${where}: ${keyword} changed`;
    }
    if (old.$ref && this.newSchemas[key] && !this.#seen.has(key)) {
      this.#seen.add(key);
      yield* this.changes(this.oldSchemas[key], this.newSchemas[key], key);
    }
  }

  *#limits(old, now, where) {
    const [narrow, wide] = this.isInput ? [old, now] : [now, old];
    const fault = this.isInput ? 'was tightened' : 'was loosened';
    for (const bound of LOWER_BOUNDS) {
      if (wide[bound] > (narrow[bound] ?? -Infinity)) yield `${where}: ${bound} ${fault}`;
    }
    for (const bound of UPPER_BOUNDS) {
      if (wide[bound] < (narrow[bound] ?? Infinity)) yield `${where}: ${bound} ${fault}`;
    }
    if (wide.pattern && wide.pattern !== narrow.pattern) yield `${where}: pattern changed`;
    if (wide.enum && !narrow.enum) yield `${where}: enum ${fault}`;
    if (!old.enum || !now.enum) return;
    for (const value of old.enum) {
      if (!now.enum.includes(value)) yield `${where}: the value ${value} is gone`;
    }
    const wasConstant = !this.isInput && old.enum.length === 1;
    if (wasConstant && now.enum.length > 1) yield `${where}: is no longer constant`;
  }

  *#contents(old, now, where) {
    for (const [name, schema] of Object.entries(old.properties ?? {})) {
      if (!now.properties?.[name]) yield `${where}.${name}: is gone`;
      else yield* this.changes(schema, now.properties[name], `${where}.${name}`);
    }
    const [fewer, more] = this.isInput ? [now, old] : [old, now];
    for (const name of fewer.required ?? []) {
      if (more.required?.includes(name) || !now.properties?.[name]) continue;
      yield `${where}.${name}: ${this.isInput ? 'is now required' : 'may now be absent'}`;
    }
    for (const keyword of ['items', 'additionalProperties']) {
      const [before, after] = [old[keyword], now[keyword]];
      if (typeof before === 'object' && typeof after === 'object') {
        yield* this.changes(before, after, `${where}[]`);
      } else if (before !== after) yield `${where}: ${keyword} changed`;
    }
  }
}

/** What a value may be, by the name of its schema or type. */
function alternativesOf(schema) {
  const choices = schema.anyOf ?? schema.oneOf;
  if (choices) return new Map(choices.flatMap((choice) => [...alternativesOf(choice)]));
  if (schema.$ref) return new Map([[schema.$ref.split('/').at(-1), schema]]);
  const types = [schema.type ?? 'anything'].flat();
  return new Map(types.map((type) => [type, type === 'null' ? {} : schema]));
}
