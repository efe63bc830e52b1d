import * as z from 'zod/mini';

export interface Bounds {
  min: number;
  max: number;
  step: number;
}

/** A schema for each number of the table. */
export function boundedNumbers<Name extends string>(
  table: Record<Name, Bounds>,
): Record<Name, z.ZodMiniNumber> {
  const schemas = Object.entries<Bounds>(table).map(([name, { min, max }]) => [
    name,
    z.number(`${name} must be a number from ${min} to ${max}.`).check(z.gte(min), z.lte(max)),
  ]);
  return Object.fromEntries(schemas) as Record<Name, z.ZodMiniNumber>;
}

/** Without an `opening` sentence, the schema's own messages have to be whole sentences. */
export function parse<T>(schema: z.ZodMiniType<T>, value: unknown, opening?: string): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw new Error(opening ? `${opening} ${z.prettifyError(error)}` : error.issues[0].message, {
    cause: error,
  });
}

/** A stored record's faults start in lower case, to follow "could not be read:". */
export function assertKnownVersion(record: unknown): void {
  if (z.object({ formatVersion: z.int().check(z.gte(2)) }).safeParse(record).success)
    throw new Error('a later version of Evlux wrote it. Update Evlux to open it');
}

export function parseStored<T>(schema: z.ZodMiniType<T>, record: unknown, name: string): T {
  assertKnownVersion(record);
  return parse(schema, record, `its ${name} is damaged.`);
}
