package io.benday.transforms.autodiff;

import io.benday.error.RunFailedException;
import io.benday.internal.compiler.GradientFlow;
import io.benday.ir.Attributes;
import io.benday.ir.Graph;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.ir.Scheduler;
import io.benday.ir.Settings;
import io.benday.ir.Value;
import io.benday.op.Backward;
import io.benday.op.Decomposable;
import io.benday.op.Differentiable;
import io.benday.op.Emitter;
import io.benday.op.Evaluator;
import io.benday.op.Expansion;
import io.benday.op.Invocation;
import io.benday.op.OpCatalog;
import io.benday.op.OpDefinition;
import io.benday.op.Operands;
import io.benday.op.PlainKernel;
import io.benday.tensor.Datum;
import io.benday.tensor.ValueType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * The gradient of a composite op that can be spelled out only as it runs, such as an LSTM whose
 * length depends on data. Each run decomposes the op, differentiates the parts and evaluates them.
 *
 * <p>It takes the composite's inputs, then its outputs' gradients, and gives the wanted inputs'.
 */
@Component(service = OpDefinition.class)
public final class CompositeGrad implements OpDefinition, PlainKernel {
  private static final OpId ID = OpId.benday("CompositeGrad");

  // These lie beside the composite's own attributes.
  private static final String DOMAIN = "composite_domain";
  private static final String TYPE = "composite_type";
  private static final String VERSION = "composite_version";
  private static final String INPUTS = "composite_inputs";
  private static final String OUTPUTS = "composite_outputs";
  private static final String WANTED = "composite_wanted";

  /** Returns an op's own rule; or, for a composite that a second run repeats, one that defers. */
  static Optional<Differentiable> ruleFor(OpCatalog ops, Node node) {
    OpDefinition definition = ops.definition(node);
    if (definition instanceof Differentiable rule) {
      return Optional.of(rule);
    }
    return definition instanceof Decomposable && ops.isPure(node) && node.subgraphs().isEmpty()
        ? Optional.of(CompositeGrad::defer)
        : Optional.empty();
  }

  private static void defer(Backward pass) {
    Node composite = pass.node();
    List<@Nullable Value> operands = new ArrayList<@Nullable Value>(composite.inputs());
    for (int output = 0; output < pass.outputCount(); output++) {
      operands.add(pass.hasOutputGradient(output) ? pass.outputGradient(output) : null);
    }
    int[] wanted = IntStream.range(0, pass.inputCount()).filter(pass::needs).toArray();
    List<Value> gradients =
        pass.op(ID, operands)
            .with(composite.attributes())
            .with(DOMAIN, composite.op().domain())
            .with(TYPE, composite.op().type())
            .with(VERSION, composite.op().version())
            .with(INPUTS, pass.inputCount())
            .with(OUTPUTS, pass.outputCount())
            .with(WANTED, Arrays.stream(wanted).asLongStream().toArray())
            .outputs(wanted.length);
    for (int index = 0; index < wanted.length; index++) {
      pass.contribute(wanted[index], gradients.get(index));
    }
  }

  @Override
  public OpId id() {
    return ID;
  }

  @Override
  public List<ValueType> infer(Operands operands) {
    return wanted(operands).mapToObj(operands::type).toList();
  }

  private static IntStream wanted(Operands operands) {
    return Arrays.stream(operands.attributes().getInts(WANTED)).mapToInt(Math::toIntExact);
  }

  @Override
  public void evaluate(Invocation call) {
    OpCatalog ops = call.ops();
    Graph graph = new Graph();
    Emitter emitter = new Emitter(ops, graph, Settings.DEFAULT, call.node().name());
    Node composite = addComposite(call, emitter);
    int firstGradient = (int) call.attributes().getInt(INPUTS);
    List<Value> wanted = wanted(call).mapToObj(composite::input).toList();
    composite.outputs().forEach(graph::addOutput);
    spellOut(ops, graph, composite);

    Gradients gradients = new Gradients();
    for (int output = 0; output < graph.outputs().size(); output++) {
      if (call.has(firstGradient + output)) {
        Value gradient = emitter.constant(call.input(firstGradient + output));
        gradients.add(graph.outputs().get(output).value(), gradient, emitter);
      }
    }
    Autodiff.propagate(ops, graph, downstreamOf(wanted, ops, graph), gradients);

    List<Value> results = wanted.stream().map(value -> gradients.orZeros(value, emitter)).toList();
    List<Datum> data =
        new Evaluator(ops, call::checkCancelled)
            .evaluate(Scheduler.quickSchedule(graph), Map.of(), results);
    for (int output = 0; output < data.size(); output++) {
      call.setOutput(output, data.get(output));
    }
  }

  /** Adds a twin of the composite whose inputs are constants, so that all is known about them. */
  private static Node addComposite(Invocation call, Emitter emitter) {
    Attributes attributes = call.attributes();
    OpId op =
        new OpId(
            attributes.getString(DOMAIN),
            attributes.getString(TYPE),
            (int) attributes.getInt(VERSION));
    List<@Nullable Value> inputs = new ArrayList<>();
    for (int input = 0; input < attributes.getInt(INPUTS); input++) {
      inputs.add(call.has(input) ? emitter.constant(call.input(input)) : null);
    }
    emitter.op(op, inputs).with(attributes).outputs((int) attributes.getInt(OUTPUTS));
    return emitter.emitted().getLast();
  }

  private static void spellOut(OpCatalog ops, Graph graph, Node composite) {
    Deque<Node> pending = new ArrayDeque<>(List.of(composite));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      OpDefinition definition = ops.definition(node);
      if (!(definition instanceof Differentiable) && definition instanceof Decomposable parts) {
        Expansion.expand(ops, graph, node, parts::decompose).ifPresent(pending::addAll);
      }
    }
    if (graph.contains(composite)) {
      throw new RunFailedException(composite + " has no gradient, and could not be decomposed");
    }
  }

  private static ActiveRegion downstreamOf(List<Value> wanted, OpCatalog ops, Graph graph) {
    Set<Value> values = new HashSet<>(wanted);
    List<Node> nodes = new ArrayList<>();
    for (Node node : Scheduler.quickSchedule(graph)) {
      if (GradientFlow.differentiableReads(ops, node).stream().anyMatch(values::contains)) {
        nodes.add(node);
        values.addAll(node.outputs());
      }
    }
    return new ActiveRegion(graph.outputs().getFirst().value(), Map.of(), nodes, values);
  }
}
