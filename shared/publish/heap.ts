import { setFlagsFromString } from "node:v8";

/** Left to itself, V8 lets the garbage of a large site grow to several times what is in use. This sets the whole process. */
export function limitHeapGrowth(): void {
  setFlagsFromString("--heap-growing-percent=40");
}
