/** Shared with the build; see scripts/offline.ts. */
export const MODEL_CACHE = 'evlux-models';
export const MODEL_LIST = 'model-files.json';
