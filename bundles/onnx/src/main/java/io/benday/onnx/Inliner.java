package io.benday.onnx;

import io.benday.error.BendayException;
import io.benday.error.InvalidModelException;
import io.benday.io.Limit;
import io.benday.ir.OpId;
import io.benday.onnx.wire.Wire;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each call of a model's local functions by the function's body. It works on the stored
 * form, where a subgraph reads outer values by name, so that captures need no care.
 */
final class Inliner {
  private record Key(String domain, String name, String overload) {
    static Key of(Wire.Function function) {
      return new Key(
          ModelReader.domain(function.getDomain()), function.getName(), function.getOverload());
    }

    static Key of(Wire.Node call) {
      return new Key(ModelReader.domain(call.getDomain()), call.getOpType(), call.getOverload());
    }

    @Override
    public String toString() {
      return new OpId(domain, name, 0).qualifiedName() + (overload.isEmpty() ? "" : ":" + overload);
    }
  }

  /** An attribute that a call gives, with the count of nodes in it, which each use repeats. */
  private record Argument(Wire.Attribute attribute, long nodes) {}

  /**
   * A call that is being expanded, or the main graph.
   *
   * @param function null for the main graph
   */
  private record Frame(
      Wire.@Nullable Function function,
      Wire.Node call,
      Map<String, Argument> arguments,
      Map<String, Integer> opsets) {}

  private final Map<Key, Wire.Function> functions = new HashMap<>();
  private final Map<String, Integer> modelOpsets;
  private final Set<OpId> kept;
  private final Set<OpId> replaceable = new HashSet<>();
  private final IdentityHashMap<Wire.Node, Integer> versions = new IdentityHashMap<>();
  private final Deque<Key> calls = new ArrayDeque<>();
  private long nodeCount;
  private long callCount;
  private int depth;

  /**
   * Prepares to inline.
   *
   * @param modelOpsets gains the domains that only functions import
   * @param kept the ops whose calls stay as they are
   */
  Inliner(List<Wire.Function> functions, Map<String, Integer> modelOpsets, Set<OpId> kept) {
    this.modelOpsets = modelOpsets;
    this.kept = kept;
    for (Wire.Function function : functions) {
      Wire.Function earlier = this.functions.put(Key.of(function), function);
      if (earlier != null && !earlier.equals(function)) {
        throw new InvalidModelException("function " + Key.of(function) + " is defined twice");
      }
    }
  }

  Wire.Graph inline(Wire.Graph main) {
    Frame frame = new Frame(null, Wire.Node.getDefaultInstance(), Map.of(), Map.of());
    return graph(main, frame, Renaming.ofMain(main));
  }

  /** Returns the opset that an inlined node's function imports for it. */
  Optional<Integer> versionOf(Wire.Node node) {
    return Optional.ofNullable(versions.get(node));
  }

  /** Returns the calls that an op of the same name could have served. */
  Set<OpId> replaceable() {
    return replaceable;
  }

  private Wire.Graph graph(Wire.Graph graph, Frame frame, Renaming outer) {
    Renaming names = outer.within(graph);
    List<Wire.Node> nodes = new ArrayList<>();
    graph.getNodesList().forEach(node -> expand(node, frame, names, nodes));
    return names.portsAndInitializers(graph).clearNodes().addAllNodes(nodes).build();
  }

  private void expand(Wire.Node stored, Frame frame, Renaming names, List<Wire.Node> nodes) {
    Wire.Node.Builder node = stored.toBuilder().clearInputs().clearOutputs().clearAttributes();
    stored.getInputsList().forEach(name -> node.addInputs(names.of(name)));
    stored.getOutputsList().forEach(name -> node.addOutputs(names.of(name)));
    Map<String, Argument> arguments = new HashMap<>();
    for (Wire.Attribute attribute : stored.getAttributesList()) {
      long before = nodeCount;
      for (Wire.Attribute value : resolve(attribute, frame, names).stream().toList()) {
        node.addAttributes(value);
        arguments.put(value.getName(), new Argument(value, nodeCount - before));
      }
    }
    if (frame.function != null) {
      count(1);
      inherit(node, frame.call, arguments.keySet());
    }
    Key key = Key.of(stored);
    Integer version = frame.opsets.getOrDefault(key.domain, modelOpsets.get(key.domain));
    Wire.Function function = functions.get(key);
    if (function != null && !isServedByOp(key, version)) {
      call(function, node.build(), arguments, names, nodes);
    } else if (!key.overload.isEmpty()) {
      throw new InvalidModelException("function " + key + " is called, but is not defined");
    } else {
      add(node.build(), version, nodes);
    }
  }

  /** An overload names one function and no op. A function may wrap the standard op of its name. */
  private boolean isServedByOp(Key key, @Nullable Integer version) {
    if (!key.overload.isEmpty() || version == null) {
      return false;
    }
    OpId op = new OpId(key.domain, key.name, version);
    if (kept.contains(op) || (key.domain.equals(OpId.ONNX) && key.equals(calls.peekLast()))) {
      return true;
    }
    replaceable.add(op);
    return false;
  }

  private void add(Wire.Node node, @Nullable Integer version, List<Wire.Node> nodes) {
    if (version != null) {
      modelOpsets.putIfAbsent(ModelReader.domain(node.getDomain()), version);
      versions.put(node, version);
    }
    nodes.add(node);
  }

  /** A body's node takes its call's place in messages, and its call's settings. */
  private static void inherit(Wire.Node.Builder node, Wire.Node call, Set<String> own) {
    String caller = call.getName().isEmpty() ? call.getOpType() : call.getName();
    node.setName(node.getName().isEmpty() ? caller : caller + "/" + node.getName());
    for (Wire.Attribute attribute : call.getAttributesList()) {
      if (SettingsAttributes.isSetting(attribute.getName()) && !own.contains(attribute.getName())) {
        node.addAttributes(attribute);
      }
    }
  }

  /** Returns nothing for a reference that neither the call nor a default answers. */
  private Optional<Wire.Attribute> resolve(Wire.Attribute attribute, Frame frame, Renaming names) {
    String reference = attribute.getReference();
    if (reference.isEmpty() || frame.function == null) {
      return Optional.of(withGraphInlined(attribute, frame, names));
    }
    Argument given = frame.arguments.get(reference);
    if (given != null) {
      count(given.nodes);
      return Optional.of(given.attribute.toBuilder().setName(attribute.getName()).build());
    }
    return frame.function.getDefaultsList().stream()
        .filter(fallback -> fallback.getName().equals(reference))
        .findFirst()
        .map(fallback -> withGraphInlined(fallback, frame, names))
        .map(fallback -> fallback.toBuilder().setName(attribute.getName()).build());
  }

  private Wire.Attribute withGraphInlined(Wire.Attribute attribute, Frame frame, Renaming names) {
    if (!attribute.hasGraph()) {
      return attribute;
    }
    descend();
    Wire.Graph graph = graph(attribute.getGraph(), frame, names);
    depth--;
    return attribute.toBuilder().setGraph(graph).build();
  }

  private void call(
      Wire.Function function,
      Wire.Node call,
      Map<String, Argument> arguments,
      Renaming caller,
      List<Wire.Node> nodes) {
    Key key = Key.of(function);
    if (calls.contains(key)) {
      throw new InvalidModelException("it calls " + key + " again, but ONNX forbids recursion");
    }
    descend();
    calls.addLast(key);
    callCount++;
    try {
      Frame frame =
          new Frame(function, call, arguments, ModelReader.opsetsOf(function.getOpsetsList()));
      Renaming names = caller.forCall(function, call, function.getName() + "_" + callCount);
      function.getNodesList().forEach(node -> expand(node, frame, names, nodes));
      for (int index = 0; index < call.getOutputsCount(); index++) {
        passOn(names.of(function.getOutputs(index)), call.getOutputs(index), nodes);
      }
    } catch (BendayException e) {
      // Every call on the way to a limit would only repeat itself.
      throw e instanceof InvalidModelException || calls.size() == 1 ? e.at("function " + key) : e;
    } finally {
      calls.removeLast();
    }
    depth--;
  }

  /** A function may return one of its inputs, or one value twice. */
  private void passOn(String value, String output, List<Wire.Node> nodes) {
    if (!output.isEmpty() && !output.equals(value)) {
      count(1);
      Wire.Node identity =
          Wire.Node.newBuilder().setOpType("Identity").addInputs(value).addOutputs(output).build();
      add(identity, modelOpsets.getOrDefault(OpId.ONNX, OpId.DEFAULT_OPSET), nodes);
    }
  }

  private void descend() {
    Limit.NESTING.require(++depth, "the depth of function calls and subgraphs");
  }

  private void count(long nodes) {
    nodeCount += nodes;
    if (nodeCount > Limit.INLINED_NODES.get()) {
      throw Limit.INLINED_NODES.exceeded("the calls expand to " + nodeCount + " nodes or more");
    }
  }
}
