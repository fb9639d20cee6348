package io.benday.ops.ml;

/** How the leaves' weights for one target combine. The order is that of TreeEnsemble's numbers. */
enum Aggregate {
  AVERAGE,
  SUM,
  MIN,
  MAX
}
