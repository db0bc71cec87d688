export * from "mem0ai";
