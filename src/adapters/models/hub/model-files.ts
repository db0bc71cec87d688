/** Where a model's files come from: the hub or a folder. */
export interface ModelFiles {
  /** Stays the same for as long as the weights do. */
  readonly id: string;
  /** The path of a file on this machine, or nothing if the model has no such file. */
  find(file: string): Promise<string | undefined>;
  /** The error for a file that is needed and that `find` did not find. */
  lacking(file: string): Error;
  /** Drops damaged copies, so that `find` fetches them anew. Returns whether there were any. */
  discardDamaged(): Promise<boolean>;
}

export const SAFETENSORS_FILE = "model.safetensors";
/** In order of preference. */
export const ONNX_FILES = ["onnx/model.onnx", "model.onnx", "onnx/model_quantized.onnx", "model_quantized.onnx"];
