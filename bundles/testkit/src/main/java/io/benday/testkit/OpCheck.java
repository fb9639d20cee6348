package io.benday.testkit;

import io.benday.error.BendayException;
import io.benday.error.UnsupportedModelException;
import io.benday.ir.Attribute;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.GraphText;
import io.benday.ir.OpId;
import io.benday.ir.Value;
import io.benday.op.Decomposable;
import io.benday.op.Expansion;
import io.benday.op.Foldable;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.pass.Transform;
import io.benday.tensor.Datum;
import io.benday.tensor.Tensor;
import io.benday.tensor.ValueType;
import io.benday.testkit.OneNode.Known;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Checks an op's definition on one node. It is immutable, so one set-up can serve many checks.
 *
 * {@snippet :
 * OpCheck.of("LeakyRelu").with("alpha", 0.5f)
 *     .on(Tensor.of(new float[] {-2, 3}))
 *     .gives(Tensor.of(new float[] {-1, 3}))
 *     .hasCorrectGradient();
 * }
 */
public final class OpCheck {
  private final OneNode.Call call;
  private final List<@Nullable Tensor> inputs;
  private final List<String> inputTypes;

  private OpCheck(OneNode.Call call, List<@Nullable Tensor> inputs, List<String> inputTypes) {
    this.call = call;
    this.inputs = inputs;
    this.inputTypes = inputTypes;
  }

  /** Starts a check of a standard ONNX op, at {@link OpId#DEFAULT_OPSET}. */
  public static OpCheck of(String onnxType) {
    return of(OpId.onnx(onnxType));
  }

  /**
   * Starts a check of an op on the test class path, of any domain, at the version that the id has.
   */
  public static OpCheck of(OpId op) {
    return new OpCheck(
        new OneNode.Call(Installed.OPS, op, Attributes.NONE, 1), List.of(), List.of());
  }

  /** Starts a check of a definition that need not be declared as a service. */
  public static OpCheck of(OpDefinition definition) {
    OpCatalog ops = new OpCatalog(Installed.OPS.registry().with(definition));
    return new OpCheck(
        new OneNode.Call(ops, definition.id(), Attributes.NONE, 1), List.of(), List.of());
  }

  /** Has the node follow another opset of its domain. */
  public OpCheck opset(int version) {
    return calling(call.op().since(version), call.attributes(), call.outputCount());
  }

  /** Sets the number of outputs, which is otherwise one, or as many as a check expects. */
  public OpCheck outputs(int count) {
    return calling(call.op(), call.attributes(), count);
  }

  /** Sets an attribute of any kind, such as a list of floats or a subgraph. */
  public OpCheck with(String name, Attribute value) {
    return with(call.attributes().with(name, value));
  }

  /** Sets an integer attribute. */
  public OpCheck with(String name, long value) {
    return with(call.attributes().with(name, value));
  }

  /** Sets a switch, which ONNX stores as the integer 1 or 0. */
  public OpCheck with(String name, boolean value) {
    return with(call.attributes().with(name, value));
  }

  /** Sets a float attribute. */
  public OpCheck with(String name, float value) {
    return with(call.attributes().with(name, value));
  }

  /** Sets a string attribute. */
  public OpCheck with(String name, String value) {
    return with(call.attributes().with(name, value));
  }

  /** Sets a list of integers. */
  public OpCheck with(String name, long[] values) {
    return with(call.attributes().with(name, values));
  }

  /** Sets a tensor attribute. */
  public OpCheck with(String name, Tensor value) {
    return with(call.attributes().with(name, value));
  }

  private OpCheck with(Attributes attributes) {
    return calling(call.op(), attributes, call.outputCount());
  }

  /** Gives the inputs' data, with null for an optional one that is left out. */
  public OpCheck on(@Nullable Tensor... data) {
    return new OpCheck(call, new ArrayList<@Nullable Tensor>(Arrays.asList(data)), List.of());
  }

  /**
   * Gives the inputs in the text form: a type such as {@code float32[?,3]}, a constant such as
   * {@code int64[2] = [1, -1]}, or {@code _} for one that is left out.
   */
  public OpCheck onTypes(String... types) {
    return new OpCheck(call, List.of(), List.of(types));
  }

  /** Runs the op, which must leave its inputs as they were. */
  public List<Tensor> results() {
    requireData();
    List<@Nullable Tensor> copies = new ArrayList<>();
    for (Tensor input : inputs) {
      copies.add(input == null ? null : input.copy());
    }
    List<Datum> results = call.on(copies, all(Known.DATA)).evaluate();
    for (int index = 0; index < inputs.size(); index++) {
      Tensor input = inputs.get(index);
      Tensor copy = copies.get(index);
      if (input != null && copy != null && !input.contentEquals(copy)) {
        throw new AssertionError(call.op() + " has written to input " + index);
      }
    }
    return results.stream().map(Closeness::tensor).toList();
  }

  /**
   * Checks the results. It also checks, with less and less known about the inputs, that inference
   * does not contradict them, and that a decomposition or a fold agrees if its ops are installed.
   * Types must be equal, and floats close: for {@code float32}, within {@code 1e-4 * (0.1 +
   * |expected|)}.
   */
  public OpCheck gives(Tensor... expected) {
    OpCheck check = expecting(expected.length);
    List<Tensor> results = check.results();
    Closeness.require(call.op().toString(), results.subList(0, expected.length), List.of(expected));
    check.checkCompiled("all inputs known", all(Known.DATA), results);
    for (Known known : List.of(Known.values()).subList(1, Known.values().length)) {
      check.checkCompiled("every input with " + known.description, all(known), results);
      for (int index = 0; inputs.size() > 1 && index < inputs.size(); index++) {
        List<Known> mixed = all(Known.DATA);
        mixed.set(index, known);
        check.checkCompiled("input " + index + " with " + known.description, mixed, results);
      }
    }
    return this;
  }

  /** Checks the types that inference gives, written as in the text form. */
  public OpCheck infers(String... types) {
    List<ValueType> expected = Arrays.stream(types).map(type -> declared(type).type()).toList();
    List<ValueType> actual = expecting(types.length).inferred().subList(0, types.length);
    if (!actual.equals(expected)) {
      throw new AssertionError(call.op() + ": expected " + expected + ", but inferred " + actual);
    }
    return this;
  }

  /** Checks that inference or the kernel refuses the operands, with a message that has the text. */
  public OpCheck isRejected(String fragment) {
    List<?> given;
    try {
      given = inputTypes.isEmpty() ? results() : inferred();
    } catch (BendayException e) {
      if (!String.valueOf(e.getMessage()).contains(fragment)) {
        throw new AssertionError("expected '" + fragment + "' in: " + e.getMessage(), e);
      }
      return this;
    }
    throw new AssertionError(call.op() + " was not rejected, but gave " + given);
  }

  /**
   * Compares the gradient of each differentiable float input with central differences, in float64.
   * The ops that the rule emits must be installed, and the inputs must lie clear of any kink.
   */
  public OpCheck hasCorrectGradient() {
    requireData();
    new GradientCheck(EagerGradients::of, call, inputs).run();
    return this;
  }

  /**
   * Does as {@link #hasCorrectGradient}, with the backward pass built as in training, by a
   * transform such as Autodiff. The element-wise, shape and reduction ops must be installed.
   */
  public OpCheck hasCorrectGradientUnder(Transform differentiation) {
    requireData();
    GradientCheck.Engine compiled =
        (subject, wanted, weights) ->
            CompiledGradients.of(differentiation, subject, wanted, weights);
    new GradientCheck(compiled, call, inputs).run();
    return this;
  }

  /** Returns the op that is checked, at its node's opset. */
  public OpId op() {
    return call.op();
  }

  private void requireData() {
    if (!inputTypes.isEmpty()) {
      throw new IllegalStateException("this check runs the op: use on(), and not onTypes()");
    }
  }

  private void checkCompiled(String situation, List<Known> known, List<Tensor> results) {
    String what = call.op() + ", " + situation;
    try {
      OneNode compiled = call.on(inputs, known);
      for (int index = 0; index < results.size(); index++) {
        ValueType inferred = compiled.node().output(index).type();
        if (!inferred.isCompatibleWith(results.get(index).type())) {
          throw new AssertionError(
              "%s: inferred %s, but the result is %s"
                  .formatted(what, inferred, results.get(index)));
        }
      }
      OpDefinition definition = call.ops().definition(compiled.node());
      if (definition instanceof Decomposable composite) {
        checkExpansion(what + ", decomposed", compiled, composite::decompose, results);
      }
      if (definition instanceof Foldable foldable) {
        checkExpansion(what + ", folded", call.on(inputs, known), foldable::fold, results);
      }
    } catch (BendayException e) {
      throw new AssertionError(what + ": " + e.getMessage(), e);
    }
  }

  private static void checkExpansion(
      String what, OneNode graph, Function<Expansion, List<Value>> rule, List<Tensor> results) {
    try {
      if (Expansion.expand(graph.ops(), graph.graph(), graph.node(), rule).isPresent()) {
        Closeness.require(what, graph.evaluate(), results);
      }
    } catch (UnsupportedModelException _) {
      // The rule emits an op of a bundle that this test does not have.
    }
  }

  private List<ValueType> inferred() {
    if (inputTypes.isEmpty()) {
      return call.on(inputs, all(Known.DATA)).outputs().stream().map(Value::type).toList();
    }
    Graph graph = new Graph();
    List<@Nullable Value> operands = new ArrayList<>();
    for (String text : inputTypes) {
      String name = "input" + operands.size();
      Value declared = text.equals("_") ? null : declared(text);
      operands.add(
          declared == null
              ? null
              : declared
                  .initializer()
                  .map(data -> graph.addConstant(name, data))
                  .orElseGet(() -> graph.addInput(name, declared.type())));
    }
    return call.addTo(graph, operands).outputs().stream().map(Value::type).toList();
  }

  private static Value declared(String text) {
    try {
      return GraphText.parse("input x: " + text).value("x");
    } catch (BendayException e) {
      throw new IllegalArgumentException("'" + text + "' is no type", e);
    }
  }

  private List<Known> all(Known known) {
    return new ArrayList<>(Collections.nCopies(inputs.size(), known));
  }

  private OpCheck expecting(int count) {
    return outputs(Math.max(count, call.outputCount()));
  }

  private OpCheck calling(OpId op, Attributes attributes, int outputCount) {
    return new OpCheck(
        new OneNode.Call(call.ops(), op, attributes, outputCount), inputs, inputTypes);
  }
}
