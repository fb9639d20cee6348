package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.internal.compiler.InPlaceType;
import io.benday.ir.Model;
import io.benday.ir.Node;
import io.benday.ir.OpId;
import io.benday.onnx.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Writes what a model says around its graph, and holds what all of its graphs share. */
final class ModelWriter {
  /** For each standard domain, the newest opset that IR version 4, 5, 6 and so on came with. */
  private static final Map<String, int[]> NEWEST_OPSETS =
      Map.of(
          OpId.ONNX,
          new int[] {9, 10, 11, 14, 18, 20, 22, 23, 24},
          "ai.onnx.ml",
          new int[] {1, 1, 2, 2, 3, 4, 5});

  private final Map<String, Integer> opsets;
  private final TensorWriter tensors;
  private final boolean forViewing;
  private final boolean hadFunctions;
  private final OpsetWrappers wrappers = new OpsetWrappers();

  private ModelWriter(Model model, TensorWriter tensors, boolean forViewing) {
    this.forViewing = forViewing;
    this.hadFunctions = model.hasFunctions();
    this.opsets = new TreeMap<>(model.opsets());
    this.tensors = tensors;
  }

  static Pieces write(Model model, TensorWriter tensors) {
    return new ModelWriter(model, tensors, /* forViewing= */ false).write(model);
  }

  static Pieces writeForViewing(Model model, TensorWriter tensors) {
    return new ModelWriter(model, tensors, /* forViewing= */ true).write(model);
  }

  boolean isForViewing() {
    return forViewing;
  }

  private Pieces write(Model model) {
    Wire.Model body =
        Wire.Model.newBuilder().setGraph(GraphWriter.writeMain(model.graph(), this)).build();
    // Protobuf reads messages that follow each other as one. With the graph last, no cut in the
    // file can leave a valid model.
    return new Pieces()
        .add(tensors.rawData().restore(header(model), Nesting.MODEL))
        .add(tensors.rawData().restore(body, Nesting.MODEL));
  }

  TensorWriter tensors() {
    return tensors;
  }

  OpsetWrappers wrappers() {
    return wrappers;
  }

  /**
   * Imports the node's opset. An op's meaning may differ in any other, so that is refused, unless
   * the model had functions, which bring their own.
   *
   * @param local what the function around the node imports in place of the model's opsets
   * @return whether the node needs a function of its own
   */
  boolean importOpset(Node node, Map<String, Integer> local) {
    OpId op = node.op();
    int imported = Objects.requireNonNullElse(opsets.get(op.domain()), op.version());
    if (imported != op.version() && !forViewing && !hadFunctions) {
      throw new InvalidModelException(
          ("%s follows opset %d of %s, but the model imports opset %d;"
                  + " an ONNX file has one opset for each domain")
              .formatted(node, op.version(), op.domain(), imported));
    }
    opsets.put(op.domain(), imported);
    return hadFunctions && local.getOrDefault(op.domain(), imported) != op.version();
  }

  /** Returns PopART's type for a node's in-place form, or else its plain op: a mark may be lost. */
  OpId inPlaceTypeOf(Node node) {
    OpId named = OpId.graphcore(node.typeName()).since(opsets.getOrDefault(OpId.GRAPHCORE, 1));
    InPlaceType wanted = new InPlaceType(node.op(), node.settings().inPlace().orElseThrow());
    if (!forViewing
        && InPlaceType.of(named, node.op().version()).filter(wanted::equals).isEmpty()) {
      return node.op();
    }
    opsets.put(named.domain(), named.version());
    return named;
  }

  static List<Wire.Opset> stored(Map<String, Integer> opsets) {
    return opsets.entrySet().stream()
        .map(
            opset ->
                Wire.Opset.newBuilder()
                    .setDomain(storedDomain(opset.getKey()))
                    .setVersion(opset.getValue())
                    .build())
        .toList();
  }

  static String storedDomain(String domain) {
    return domain.equals(OpId.ONNX) ? "" : domain;
  }

  private Wire.Model header(Model model) {
    opsets.putIfAbsent(OpId.ONNX, OpId.DEFAULT_OPSET);
    Wire.Model.Builder header =
        Wire.Model.newBuilder().setIrVersion(lowestIrVersion()).setProducer("benday");
    if (!wrappers.isEmpty()) {
      opsets.put(OpsetWrappers.DOMAIN, 1);
      header.setIrVersion(Math.max(header.getIrVersion(), OpsetWrappers.FIRST_IR_VERSION));
    }
    header.addAllOpsets(stored(opsets)).addAllFunctions(wrappers.functions(opsets));
    model.metadata().forEach((key, value) -> header.addMetadata(TensorWriter.property(key, value)));
    return header.build();
  }

  /** Runtimes refuse an IR version newer than they know, so the lowest opens in the most. */
  private int lowestIrVersion() {
    int steps = 0;
    for (Map.Entry<String, int[]> domain : NEWEST_OPSETS.entrySet()) {
      int[] newest = domain.getValue();
      while (steps < newest.length && newest[steps] < opsets.getOrDefault(domain.getKey(), 0)) {
        steps++;
      }
    }
    return ModelReader.FIRST_IR_WITH_DEFAULT_INPUTS + steps;
  }
}
