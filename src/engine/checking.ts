import * as z from 'zod';

export interface Bounds {
  min: number;
  max: number;
  step: number;
}

export function boundedNumber(name: string, { min, max }: Bounds): z.ZodNumber {
  return z.number(`${name} must be a number from ${min} to ${max}.`).min(min).max(max);
}

/** For schemas whose messages are whole sentences. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error(parsed.error.issues[0].message);
  return parsed.data;
}
