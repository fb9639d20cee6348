package io.benday.ops.text;

import com.google.re2j.Pattern;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Whether each string as a whole matches an RE2 expression. */
@Component(service = OpDefinition.class)
public final class RegexFullMatch implements OpDefinition, PlainKernel {
  @Override
  public OpId id() {
    return OpId.onnx("RegexFullMatch").since(20);
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return List.of(operands.typed(0, DataType.STRING).withDataType(DataType.BOOL));
  }

  @Override
  public void evaluate(Invocation call) {
    Pattern pattern =
        call.prepared(Pattern.class, it -> Regex.compile("pattern", it.getString("pattern"), 0));
    Tensor texts = call.input(0);
    for (long at = 0; at < texts.size(); at++) {
      call.checkCancelled();
      call.output(0).setBoolean(at, pattern.matches(texts.getString(at)));
    }
  }
}
