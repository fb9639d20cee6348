package io.benday.op;

import static org.assertj.core.api.Assertions.assertThat;

import io.benday.ir.Attributes;
import io.benday.ir.OpId;
import org.junit.jupiter.api.Test;

class PreparedFormsTest {
  private static final OpId OP = OpId.onnx("Table");

  private final PreparedForms forms = new PreparedForms();

  private Object prepare(OpId op, Attributes attributes) {
    return forms.get(op, attributes, Object.class, _ -> new Object());
  }

  @Test
  void makesOneFormForEachOpAndAttributes() {
    Attributes attributes = Attributes.NONE.with("size", 1);
    Object form = prepare(OP, attributes);

    assertThat(prepare(OP, attributes)).isSameAs(form);
    assertThat(prepare(OP, attributes.with("size", 2))).isNotSameAs(form);
    assertThat(prepare(OP.since(1), attributes)).isNotSameAs(form);
  }
}
