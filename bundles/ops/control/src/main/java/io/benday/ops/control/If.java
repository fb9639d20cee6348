package io.benday.ops.control;

import io.benday.ir.Graph;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Differentiable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.Invocation;
import io.benday.op.Known;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.DataType;
import io.benday.tensor.Tensor;
import io.benday.tensor.TensorType;
import io.benday.tensor.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Gives the results of {@code then_branch} or of {@code else_branch}. Where the condition follows
 * from constants and shapes, as where an exporter guards a squeeze, the node folds into one branch.
 */
@Component(service = OpDefinition.class)
public final class If extends ControlOp implements Foldable, PlainKernel, Differentiable {
  private static final String THEN = "then_branch";
  private static final String ELSE = "else_branch";

  @Override
  public OpId id() {
    return OpId.onnx("If").since(1);
  }

  private static String branchFor(Tensor condition) {
    return condition.getBoolean(0) ? THEN : ELSE;
  }

  @Override
  void check(Operands operands) {
    int first = operands.attributes().getGraph(THEN).outputs().size();
    int second = operands.attributes().getGraph(ELSE).outputs().size();
    if (first != second) {
      throw operands.invalid(
          "one branch has %d outputs, and the other %d".formatted(first, second));
    }
    requireInputs(operands, THEN, 0);
    requireInputs(operands, ELSE, 0);
    requireOutputs(operands, first);
    requireSingle(operands.type(0), DataType.BOOL, "condition");
  }

  @Override
  List<ValueType> resultTypes(Operands operands, OpCatalog ops) {
    Optional<String> taken = operands.findKnown(0).map(If::branchFor);
    List<ValueType> first = typesOf(taken.orElse(THEN), operands, ops);
    List<ValueType> second = typesOf(taken.orElse(ELSE), operands, ops);
    List<ValueType> types = new ArrayList<>();
    for (int output = 0; output < first.size(); output++) {
      if (first.get(output) instanceof TensorType one
          && second.get(output) instanceof TensorType other
          && one.dataType() != other.dataType()) {
        throw operands.invalid(
            "output %d is %s in one branch, and %s in the other"
                .formatted(output, one.dataType(), other.dataType()));
      }
      types.add(first.get(output).or(second.get(output)));
    }
    return types;
  }

  /** Of what a branch declares, only the element type is relied on. */
  private static List<ValueType> typesOf(String name, Operands operands, OpCatalog ops) {
    Graph branch = operands.attributes().getGraph(name);
    List<Known> inferred = ops.infer(branch, captured(operands));
    List<ValueType> types = new ArrayList<>();
    for (Graph.Output output : branch.outputs()) {
      ValueType type = inferred.get(types.size()).type();
      boolean onlyDeclared =
          type instanceof ValueType.Unknown && output.declaredType() instanceof TensorType;
      types.add(onlyDeclared ? output.declaredType().withoutShapes() : type);
    }
    return types;
  }

  @Override
  public List<Value> fold(Expansion parts) {
    return Inlining.of(
        parts, parts.attributes().getGraph(branchFor(parts.known(0))), parts.node().captures());
  }

  @Override
  public void evaluate(Invocation call) {
    setOutputs(call, call.subgraph(branchFor(call.input(0))).run(List.of()));
  }

  @Override
  List<Value> keyed(Expansion parts, Supplier<Value> key, boolean training) {
    return SubgraphKeys.rebuild(parts, captured(parts), key, training);
  }

  /** The gradient is an If on the same condition, whose branches redo their forward work. */
  @Override
  public void differentiate(Backward pass) {
    List<Value> captures = pass.node().captures();
    int[] wanted =
        IntStream.range(0, captures.size()).filter(capture -> pass.needs(1 + capture)).toArray();
    int[] outputs =
        IntStream.range(0, pass.outputCount()).filter(pass::hasOutputGradient).toArray();
    List<Value> gradients =
        pass.op(pass.node().op(), pass.input(0))
            .with(THEN, backward(pass, THEN, outputs, wanted))
            .with(ELSE, backward(pass, ELSE, outputs, wanted))
            .capturing(
                joined(captures, Arrays.stream(outputs).mapToObj(pass::outputGradient).toList()))
            .outputs(wanted.length);
    for (int index = 0; index < wanted.length; index++) {
      pass.contribute(1 + wanted[index], gradients.get(index));
    }
  }

  /** Returns a branch that also captures some outputs' gradients, and gives some captures'. */
  private static Graph backward(Backward pass, String name, int[] outputs, int[] wanted) {
    Graph branch = pass.ops().specialised(pass.attributes().getGraph(name), captured(pass));
    List<Graph.Output> forward = branch.outputs();
    Map<String, Value> given = new LinkedHashMap<>();
    for (int output : outputs) {
      given.put(
          forward.get(output).name(),
          branch.addCapture(branch.freshName("gradient"), pass.outputGradient(output).type()));
    }
    List<Value> gradients =
        pass.differentiate(
            branch, given, Arrays.stream(wanted).mapToObj(branch.captures()::get).toList());
    forward.forEach(output -> branch.removeOutput(output.name()));
    gradients.forEach(
        gradient -> branch.addOutput(branch.freshName("result"), gradient, ValueType.unknown()));
    return branch;
  }
}
