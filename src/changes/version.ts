/** Raised whenever the same two trees can give a different `Change`, so that cached results are rebuilt. */
export const ANALYSIS_VERSION = 4;
