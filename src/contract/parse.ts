import * as z from 'zod/mini';

export interface Bounds {
  min: number;
  max: number;
  step: number;
}

export function boundedNumber(name: string, { min, max }: Bounds): z.ZodMiniNumber {
  return z.number(`${name} must be a number from ${min} to ${max}.`).check(z.gte(min), z.lte(max));
}

/** For schemas whose messages are whole sentences. */
export function checked<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(parsed.error.issues[0].message);
  return parsed.data;
}
