package io.benday.onnx;

import io.benday.error.InvalidModelException;
import io.benday.internal.io.FileBytes;
import io.benday.ir.Graph;
import io.benday.ir.Model;
import io.benday.ir.OpId;
import io.benday.onnx.wire.Wire;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads what a model says around its graph, and holds what all of its graphs share. */
final class ModelReader {
  /** The tag of {@code ir_version}, which exporters write first. */
  private static final String USUAL_START = "\b";

  private static final int FIRST_IR_WITH_OPSETS = 3;

  /** Before this, every initializer had to be listed as an input, so that meant nothing. */
  static final int FIRST_IR_WITH_DEFAULT_INPUTS = 4;

  private final Wire.Model wire;
  private final TensorReader tensors;
  private final Map<String, Integer> opsets;
  private final Inliner inliner;

  private ModelReader(Wire.Model wire, TensorReader tensors, Set<OpId> keptCalls) {
    this.wire = wire;
    this.tensors = tensors;
    this.opsets = opsetsOf(wire.getOpsetsList());
    if (wire.hasIrVersion() && wire.getIrVersion() < FIRST_IR_WITH_OPSETS) {
      opsets.putIfAbsent(OpId.ONNX, 1);
    }
    if (opsets.isEmpty()) {
      throw new InvalidModelException(
          "the model imports no opset, so the file may be truncated; copy or export it again");
    }
    this.inliner = new Inliner(wire.getFunctionsList(), opsets, keptCalls);
  }

  static Model read(MemorySegment bytes, ExternalFiles externalFiles) {
    return read(bytes, externalFiles, Set.of());
  }

  private static Model read(MemorySegment bytes, ExternalFiles externalFiles, Set<OpId> keptCalls) {
    RawData rawData = new RawData();
    Wire.Model wire = parse(bytes, rawData);
    TensorReader tensors = new TensorReader(rawData, externalFiles, bytes.byteSize());
    ModelReader reader = new ModelReader(wire, tensors, keptCalls);
    if (wire.getFunctionsCount() == 0) {
      return reader.modelOf(wire.getGraph());
    }
    Model model = reader.modelOf(reader.inliner.inline(wire.getGraph()));
    Set<OpId> replaceable = Set.copyOf(reader.inliner.replaceable());
    return model.withFunctions(
        isProvided -> {
          Set<OpId> provided = replaceable.stream().filter(isProvided).collect(Collectors.toSet());
          return provided.isEmpty()
              ? Optional.empty()
              : Optional.of(read(bytes, externalFiles, provided));
        });
  }

  static Map<String, Integer> opsetsOf(List<Wire.Opset> imports) {
    Map<String, Integer> opsets = new HashMap<>();
    for (Wire.Opset opset : imports) {
      int version = Math.clamp(opset.getVersion(), 0, Integer.MAX_VALUE);
      opsets.merge(domain(opset.getDomain()), version, Math::max);
    }
    return opsets;
  }

  private Model modelOf(Wire.Graph main) {
    Graph graph = GraphReader.readMain(main, this);
    Map<String, String> metadata = new LinkedHashMap<>();
    wire.getMetadataList().forEach(entry -> metadata.put(entry.getKey(), entry.getValue()));
    return Model.of(graph).withOpsets(opsets).withMetadata(metadata);
  }

  private static Wire.Model parse(MemorySegment bytes, RawData rawData) {
    try {
      Wire.Model wire = rawData.parse(bytes, Nesting.MODEL, Wire.Model.parser());
      if (!wire.hasGraph()) {
        throw new InvalidModelException(
            "the file holds no graph: it is truncated, or is not an ONNX model");
      }
      return wire;
    } catch (InvalidModelException e) {
      if (bytes.byteSize() == 0 || FileBytes.startsWith(bytes, USUAL_START)) {
        throw e;
      }
      throw new InvalidModelException("this is not an ONNX model" + whatInstead(bytes), e);
    }
  }

  private static String whatInstead(MemorySegment bytes) {
    if (FileBytes.startsWith(bytes, "PK\3\4")) {
      return ", but a zip archive or a PyTorch checkpoint; unpack it, or export it to ONNX";
    } else if (FileBytes.startsWith(bytes, "\037\213")) {
      return ", but gzip data; unpack it first";
    } else if (FileBytes.startsWith(bytes, "version https://git-lfs")) {
      return ", but a Git LFS pointer; fetch the real file with 'git lfs pull'";
    } else if (FileBytes.startsWith(bytes, "<!") || FileBytes.startsWith(bytes, "<html")) {
      return ", but a web page; download the raw file";
    }
    return "; name a .onnx file";
  }

  TensorReader tensors() {
    return tensors;
  }

  int onnxOpset() {
    return opsets.getOrDefault(OpId.ONNX, OpId.DEFAULT_OPSET);
  }

  boolean allowsDefaultInputs() {
    return !wire.hasIrVersion() || wire.getIrVersion() >= FIRST_IR_WITH_DEFAULT_INPUTS;
  }

  /** Returns a node's op, at the version that its model or function imports for its domain. */
  OpId opOf(Wire.Node node) {
    OpId op = new OpId(node.getDomain(), node.getOpType(), 0);
    if (op.domain().equals(OpId.GRAPHCORE)) {
      opsets.putIfAbsent(OpId.GRAPHCORE, 1); // PopART takes its own domain for granted.
    }
    Integer version = inliner.versionOf(node).orElse(opsets.get(op.domain()));
    if (version == null) {
      throw new InvalidModelException(
          "the model uses op %s but imports no opset of domain %s, so the file may be truncated"
              .formatted(op.type(), op.domain()));
    }
    return op.since(version);
  }

  static String domain(String stored) {
    return stored.isEmpty() ? OpId.ONNX : stored;
  }
}
