package io.benday.ops.collective;

import io.benday.internal.compiler.Replicas;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Invocation;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Shape;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What the collectives share: each does the same to every tensor that it stands for. */
abstract class Collective implements OpDefinition, PlainKernel, Differentiable {
  /** Returns the types of one tensor's outputs, from those of its inputs. */
  abstract List<TensorType> resultsOf(List<TensorType> inputs, Operands operands);

  /** Fills one tensor's outputs. */
  abstract void exchange(List<Tensor> inputs, List<Tensor> outputs);

  /** Returns the collective that carries gradients back. */
  abstract OpId transpose();

  @Override
  public final List<ValueType> infer(Operands operands) {
    long[] ipus = Replicas.ipusOf(operands.node());
    if (ipus.length == 0 || operands.inputCount() % ipus.length != 0) {
      throw operands.invalid(
          "it needs an input for each replica and tensor, but has %d for %d replicas"
              .formatted(operands.inputCount(), ipus.length));
    }
    if (operands.outputCount() != operands.inputCount()) {
      throw operands.invalid("it needs an output for each of its inputs");
    }
    if (Arrays.stream(ipus).anyMatch(ipu -> ipu < 0)) {
      throw operands.invalid("IPUs are numbered from 0");
    }
    List<ValueType> types = new ArrayList<>();
    for (int first = 0; first < operands.inputCount(); first += ipus.length) {
      DataType type = operands.floating(first).dataType();
      types.addAll(
          resultsOf(range(first, ipus.length, input -> operands.typed(input, type)), operands));
    }
    return types;
  }

  /** It is there for where it puts its results, which folding or merging would lose. */
  @Override
  public final boolean isPure() {
    return false;
  }

  @Override
  public final void evaluate(Invocation call) {
    int replicas = Replicas.ipusOf(call.node()).length;
    for (int first = 0; first < call.inputCount(); first += replicas) {
      exchange(range(first, replicas, call::input), range(first, replicas, call::output));
    }
  }

  @Override
  public final void differentiate(Backward pass) {
    int count = pass.inputCount();
    List<Value> gradients =
        pass.op(transpose(), range(0, count, pass::outputGradient))
            .with(Replicas.IPUS, Replicas.ipusOf(pass.node()))
            .outputs(count);
    for (int input = 0; input < count; input++) {
      pass.contribute(input, pass.reshapeLike(gradients.get(input), pass.input(input)));
    }
  }

  /** Returns the type that all terms of a sum must have. */
  static TensorType typeOfSum(List<TensorType> terms, Operands operands) {
    TensorType first = terms.getFirst();
    for (TensorType term : terms) {
      if (!term.isCompatibleWith(first)) {
        throw operands.invalid("the replicas' inputs differ: " + first + " and " + term);
      }
    }
    return first;
  }

  /** Returns the types of the shards of a flat tensor, whose size may be unknown. */
  static List<TensorType> shardsOf(DataType type, long size, int replicas) {
    return range(
        0,
        replicas,
        replica ->
            TensorType.of(
                type,
                size == Shape.UNKNOWN
                    ? size
                    : Replicas.shardStart(size, replica + 1, replicas)
                        - Replicas.shardStart(size, replica, replicas)));
  }

  private static <T> List<T> range(int first, int count, IntFunction<T> element) {
    return IntStream.range(first, first + count).mapToObj(element).toList();
  }
}
