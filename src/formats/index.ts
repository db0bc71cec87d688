export { FORMATS, type Format, type ReadEvent } from "./events.ts";
export { IMPORT_LIMITS } from "./limits.ts";
export { DATE_ORDERS, type DateOrder, type ReadOptions } from "./options.ts";
export { readMessages } from "./read-messages.ts";
