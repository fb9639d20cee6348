package io.benday.onnx;

import io.benday.onnx.wire.Wire;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Stores nodes that came from a function with opsets of its own. Only a function can import another
 * opset than its model, so each such node becomes the body of one.
 */
final class OpsetWrappers {
  static final String DOMAIN = "io.benday.functions";
  static final int FIRST_IR_VERSION = 8;

  private record Wrapper(Wire.Function function, Map<String, Integer> opsets) {}

  private final List<Wrapper> wrappers = new ArrayList<>();

  /** Returns the call that stands for a node, whose function imports these opsets too. */
  Wire.Node.Builder wrap(Wire.Node.Builder node, Map<String, Integer> opsets) {
    Set<String> reads = new LinkedHashSet<>(node.getInputsList());
    reads.addAll(Scopes.capturedBy(node.build()));
    reads.remove("");
    Wire.Node.Builder call =
        Wire.Node.newBuilder()
            .setDomain(DOMAIN)
            .setOpType(node.getOpType() + "_" + wrappers.size())
            .setName(node.getName())
            .addAllInputs(reads)
            .addAllOutputs(node.getOutputsList());
    Wire.Function function =
        Wire.Function.newBuilder()
            .setDomain(DOMAIN)
            .setName(call.getOpType())
            .addAllInputs(reads)
            .addAllOutputs(node.getOutputsList())
            .addNodes(node.clearName())
            .build();
    wrappers.add(new Wrapper(function, opsets));
    return call;
  }

  boolean isEmpty() {
    return wrappers.isEmpty();
  }

  List<Wire.Function> functions(Map<String, Integer> modelOpsets) {
    List<Wire.Function> functions = new ArrayList<>();
    for (Wrapper wrapper : wrappers) {
      Map<String, Integer> opsets = new TreeMap<>(modelOpsets);
      opsets.putAll(wrapper.opsets);
      functions.add(wrapper.function.toBuilder().addAllOpsets(ModelWriter.stored(opsets)).build());
    }
    return functions;
  }
}
