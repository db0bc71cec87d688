/** Keeps what is slow to work out between processes. It holds nothing of any user's, and may lose anything. */
export interface FileCache {
  read(key: string): Promise<Uint8Array | undefined>;
  write(key: string, bytes: Uint8Array): Promise<void>;
}
