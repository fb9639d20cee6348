package io.benday.ops.exchange;

import io.benday.internal.compiler.Transfer;
import io.benday.ir.OpId;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.List;

/** What the ops that make {@linkplain Transfer transfers} share. None is folded or merged. */
abstract class ExchangeOp implements OpDefinition, PlainKernel {
  private final OpId id;

  ExchangeOp(OpId id) {
    this.id = id;
  }

  @Override
  public final OpId id() {
    return id;
  }

  @Override
  public final List<ValueType> infer(Operands operands) {
    List<ValueType> types = new ArrayList<>();
    for (Transfer transfer : Transfer.of(operands.node())) {
      TensorType type = operands.tensor(transfer.input());
      if (transfer.kind().isRemote() && type.dataType() == DataType.STRING) {
        throw operands.invalid("a remote buffer cannot hold strings");
      }
      if (transfer.indexed()) {
        TensorType entry = operands.integer(transfer.input() + 1);
        if (entry.isStatic() && entry.shape().size() != 1) {
          throw operands.invalid("the entry must be one number, but is " + entry);
        }
      }
      if (transfer.output() >= 0) {
        types.add(type);
      }
    }
    return types;
  }

  @Override
  public final boolean isPure() {
    return false;
  }

  @Override
  public final void evaluate(Invocation call) {
    for (Transfer transfer : Transfer.of(call.node())) {
      transfer.run(call::remote, call::input, call::output);
    }
  }
}
