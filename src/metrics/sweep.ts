export interface Response {
  /** The mean and the largest distance between the requested and the achieved brightness. */
  meanError: number;
  largestError: number;
  /** Whether the achieved brightness never falls as B rises. */
  isMonotonic: boolean;
}

export function responseOf(requested: number[], achieved: number[]): Response {
  const errors = requested.map((brightness, index) => Math.abs(achieved[index] - brightness));
  return {
    meanError: errors.reduce((sum, error) => sum + error, 0) / errors.length,
    largestError: Math.max(...errors),
    isMonotonic: achieved.every((mean, index) => index === 0 || mean >= achieved[index - 1]),
  };
}
