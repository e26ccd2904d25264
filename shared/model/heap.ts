import { setFlagsFromString } from "node:v8";

/**
 * For work that holds a large board or site in memory. Left to itself, V8 lets the garbage beside it grow to several
 * times what is in use. This sets the whole process.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString("--heap-growing-percent=30");
}
