package io.benday.ops.ml;

/** How a tree's node compares a feature. The order is that of TreeEnsemble's numbers. */
enum Branch {
  BRANCH_LEQ,
  BRANCH_LT,
  BRANCH_GTE,
  BRANCH_GT,
  BRANCH_EQ,
  BRANCH_NEQ,
  BRANCH_MEMBER,
  LEAF
}
