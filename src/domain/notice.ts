/** Something that the person running memvouch may want to know. Library code reports these and never prints. */
export type Notice =
  | { readonly type: "warning"; readonly message: string }
  | {
      readonly type: "progress";
      readonly task: string;
      readonly unit: "bytes" | "items";
      readonly done: number;
      readonly total?: number;
    };

export type Notify = (notice: Notice) => void;
