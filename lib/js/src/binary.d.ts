/** The WebAssembly module, gzipped and in base64. The build writes binary.js. */
export const binary: string;
