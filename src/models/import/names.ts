export const GRAPH_NAME = /\.onnx$/i;
export const CHECKPOINT_NAME = /\.(pth?|pth\.tar|ckpt|safetensors)$/i;

export function hasModelName(path: string): boolean {
  return GRAPH_NAME.test(path) || CHECKPOINT_NAME.test(path);
}
