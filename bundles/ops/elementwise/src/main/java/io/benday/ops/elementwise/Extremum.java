package io.benday.ops.elementwise;

import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import java.util.ArrayList;
import java.util.List;

/** Picks one of its inputs at each place. Inputs that tie share the gradient equally. */
abstract class Extremum extends VariadicOp {
  @Override
  public final void differentiate(Backward pass) {
    Value y = pass.output(0);
    List<Value> picked = new ArrayList<>();
    for (int input = 0; input < pass.inputCount(); input++) {
      picked.add(Formulas.castLike(pass, pass.apply("Equal", pass.input(input), y), y));
    }
    Value share = pass.div(pass.outputGradient(0), pass.op(OpId.onnx("Sum"), picked).output());
    for (int input = 0; input < pass.inputCount(); input++) {
      if (pass.needs(input)) {
        pass.contribute(input, pass.mul(share, picked.get(input)));
      }
    }
  }
}
