/** How frames and their times are named among a file's arrays. */
import { wordsOf } from './names';

/** Depths, masks and voxels have the shape of pictures too. */
export function isNamedLikeFrames(name: string): boolean {
  const words = wordsOf(name);
  return (
    words.some((word) => /^(frames?|images?|imgs?|aps|rgb|gr[ae]y|blur\w*|samples)$/.test(word)) &&
    !words.some((word) => /^(depth|mask|flow|voxels?|sharp|gt|reset|events?)$/.test(word))
  );
}

/** Of the vectors that are as long as the stack of frames, the one that holds their times. */
export function timesAmong<T extends { name: string }>(vectors: T[]): T | undefined {
  const has = (name: string, word: RegExp): boolean => wordsOf(name).some((each) => word.test(each));
  const times = vectors.filter(({ name }) => has(name, /^(t|ts|times?|timestamps?|stamps?)$/));
  return times.find(({ name }) => !has(name, /^(end|stop|exposure)$/)) ?? times.at(0);
}
