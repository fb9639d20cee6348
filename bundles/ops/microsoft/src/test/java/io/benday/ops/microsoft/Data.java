package io.benday.ops.microsoft;

import io.benday.ir.OpId;
import io.benday.testkit.OpCheck;

final class Data {
  private Data() {}

  static OpCheck microsoft(String type) {
    return OpCheck.of(new OpId("com.microsoft", type, 1));
  }
}
