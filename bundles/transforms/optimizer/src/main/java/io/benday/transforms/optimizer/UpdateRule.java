package io.benday.transforms.optimizer;

import io.benday.ir.Value;

/** One optimizer's arithmetic. */
interface UpdateRule {
  /** Emits one weight's update, and returns its next value. */
  Value nextWeight(Step step);
}
